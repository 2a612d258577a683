//! Values for uniforms that have no initialiser, because a course's C++ program sets them.

use super::uniform_types::{Range, Scalar, Type};

/// One that suits the name, so that the shader shows something. `lower` is the name's last part in lower case.
pub fn default_value(name: &str, lower: &str, kind: Type, range: Option<Range>) -> Vec<f64> {
    let has = |words: &[&str]| words.iter().any(|word| lower.contains(word));
    let is_lights = name.to_lowercase().contains("light");
    let one: f64 = match kind {
        Type::Matrix(side) => return (0..side * side).map(|index| f64::from(index % (side + 1) == 0)).collect(),
        Type::Vector(Scalar::Float, size @ (3 | 4)) if has(&["dir", "pos"]) => {
            // In a light's struct, the direction is the way that the light travels.
            let scale = if has(&["pos"]) {
                4.0
            } else if name.contains('.') {
                -1.0
            } else {
                1.0
            };
            let vector =
                if has(&["cam", "eye", "view"]) { [0.0, 0.0, scale] } else { [0.5, 0.6, 0.62].map(|x| x * scale) };
            return vector.into_iter().chain([1.0]).take(size).collect();
        }
        Type::Vector(Scalar::Bool, _) => 0.0,
        Type::Vector(Scalar::Int | Scalar::Uint, _) => 1.0,
        _ if has(&["shininess", "gloss", "exponent", "power"]) => 32.0,
        _ if has(&["far"]) => 100.0,
        _ if has(&["near", "heightscale"]) && !has(&["linear"]) => 0.1,
        _ if has(&["gamma"]) => 2.2,
        _ if has(&["outercutoff"]) => 0.5,
        _ if has(&["cutoff"]) => 0.7,
        _ if has(&["linear", "quadratic", "offset", "emissi", "metal", "time", "bias"]) => 0.0,
        _ if has(&["ambient"]) => {
            if is_lights || !name.contains('.') {
                0.15
            } else {
                0.7
            }
        }
        _ if has(&["specular", "rough"]) && !is_lights => 0.5,
        _ if has(&["color", "colour", "diffuse", "albedo"]) && !is_lights => 0.7,
        _ => 1.0,
    };
    let mut numbers = vec![range.map_or(one, |range| one.clamp(range.low, range.high)); kind.count()];
    if let [.., alpha] = numbers.as_mut_slice()
        && kind == Type::Vector(Scalar::Float, 4)
    {
        *alpha = 1.0;
    }
    numbers
}
