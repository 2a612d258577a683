//! What is compiled into a program beside the user's text.

use crate::scene::Rate;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    Vertex,
    Geometry,
    Fragment,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Purpose {
    Picture,
    /// A picture of one watched value.
    FalseColor,
    /// Unclamped values, for the probe.
    Probe,
    /// The mesh's position and normal alone, for the probe of a plain shader.
    Surface,
    /// A lighting model's response, for the plots.
    Lobe,
    /// The mesh in one colour, for its wireframe.
    Edges,
    NormalLines,
}

/// What is compiled into a program, beside the user's text. All else is a uniform, and costs no compile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    pub purpose: Purpose,
    pub rate: Rate,
    pub lights: usize,
    pub point_lights: bool,
    pub linear: bool,
    pub textured: bool,
    pub normal_mapped: bool,
    pub transparent: bool,
    pub painted: bool,
}
