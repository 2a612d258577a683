//! How a sampler reads its image, and the names by which shaders ask for the input images and their sizes.

pub use crate::mesh::Wrap;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sampling {
    pub wrap: Wrap,
    /// Along V, where that differs.
    pub wrap_v: Option<Wrap>,
    pub filter: Filter,
    /// Whether the file's first row is v = 0. By default its last row is.
    pub flip: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Filter {
    /// Between texels, and between mipmaps.
    #[default]
    Linear,
    Nearest,
}

impl Filter {
    pub const NAMES: [&str; 2] = ["linear", "nearest"];
    pub const ALL: [Self; 2] = [Self::Linear, Self::Nearest];
}

/// The sampler whose size this uniform asks for.
pub fn resolution_of(uniform: &str) -> Option<String> {
    match uniform.strip_prefix("iChannelResolution[") {
        Some(index) => Some(format!("iChannel{}", index.trim_end_matches(']'))),
        None => uniform.strip_suffix("Resolution").map(str::to_owned),
    }
}

/// The name under which an image given as an INPUT serves this sampler.
pub fn input_image(sampler: &str) -> Option<String> {
    let number = sampler.strip_prefix("u_tex").or(sampler.strip_prefix("iChannel"))?;
    number.parse::<u8>().ok().map(|number| format!("u_tex{number}"))
}
