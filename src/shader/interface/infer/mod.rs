//! Works out what feeds each input of a plain shader from what the shader does with it.
//!
//! Each step reads the program's graph and the steps before it. Names only break ties, and only as whole words.

mod colors;
mod context;
mod cosines;
mod distances;
mod light_colors;
mod light_members;
mod lights;
mod materials;
mod matrices;
mod matrix_names;
mod numbers;
mod parts;
mod spaces;
mod stated;
mod steps;
mod switches;
mod terms;
mod textures;
mod vectors;
mod vertex_inputs;

pub use self::steps::infer;
