//! Measurements of a prepared view. Each runs the user's own shader on the GPU.

pub mod faults;
pub mod frame_budget;
mod hemisphere;
mod lit_faults;
pub mod lobes;
mod one_draw;
pub mod physics;
pub mod probe;
mod readback;
pub mod sample;
pub mod timing;
pub mod warm_up;
