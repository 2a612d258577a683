//! The uniforms of forward rendering. `glsl/stages/unity/scene.glsl` describes each.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ForwardUniform {
    Light,
    Count,
    Vector,
    Color,
    Spot,
    Shape,
}

pub fn find(name: &str) -> Option<ForwardUniform> {
    Some(match name.strip_prefix("ndotl_forward_")? {
        "light" => ForwardUniform::Light,
        "count" => ForwardUniform::Count,
        "vector" => ForwardUniform::Vector,
        "color" => ForwardUniform::Color,
        "spot" => ForwardUniform::Spot,
        "shape" => ForwardUniform::Shape,
        _ => return None,
    })
}
