//! Traced light: shadows, soft and spot lights, the floor and the environment.
//!
//! A picture is the mean of several steps. Each draws the mesh with one sample a pixel, at its own place within the
//! pixel, and adds an estimate of the light to a history. One more pass filters the history's shadows.

pub mod effort;
pub mod planner;
pub mod prepare;
pub mod refinement;
pub mod steps;
pub mod traced;
pub mod uniforms;
