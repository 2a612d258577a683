//! The names by which shaders ask for the input images and their sizes.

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
