//! First values by name alone, for uniforms whose use says nothing. A course's C++ program would set them.

use super::bindings::Start;
use super::uniform_types::{Range, Scalar, Type};
use super::words::Words;

/// The first row that has a word of the name holds.
const NUMBERS: [(&str, f64); 13] = [
    ("shininess shiny gloss glossiness ns", 32.0),
    ("gamma", 2.2),
    ("exposure opacity alpha ao occlusion constant", 1.0),
    ("far", 100.0),
    ("near", 0.1),
    ("linear quadratic offset bias shift time density theta", 0.0),
    ("metal metallic metalness metallicness emission emissive emit ke", 0.0),
    ("rough roughness smoothness threshold", 0.5),
    ("ior", 1.5),
    ("eta", 0.66),
    ("band level step shade", 4.0),
    ("exponent", 32.0),
    ("cutoff cut", 0.5),
];

const COLORS: &str = "color colour col rgb tint albedo diffuse specular ambient emission emissive ka kd ks ke";

pub fn is_color_name(name: &str) -> bool {
    Words::of_member(name).has(COLORS)
}

/// A number that this name asks for, however it is used.
pub fn named_number(name: &str) -> Option<f64> {
    let (words, all) = (Words::of_member(name), Words::of(name));
    match () {
        _ if all.has("fog") && words.has("start near min begin") => Some(50.0),
        _ if all.has("fog") && words.has("end far max") => Some(100.0),
        _ if words.has("height parallax displacement displace") && words.has("scale factor amount strength") => {
            Some(0.1)
        }
        _ if words.has("specular spec") && words.has("power") => Some(32.0),
        _ => NUMBERS.iter().find(|row| words.has(row.0)).map(|row| row.1),
    }
}

fn by_name(name: &str, kind: Type) -> Vec<f64> {
    let (words, is_lights) = (Words::of_member(name), Words::of(name).has("light"));
    let is_vector = matches!(kind, Type::Vector(Scalar::Float, 3 | 4));
    let one = match kind {
        Type::Vector(Scalar::Bool, _) => 0.0,
        Type::Vector(Scalar::Int | Scalar::Uint, _) => 1.0,
        _ if kind == Type::Vector(Scalar::Float, 4) && words.has("quat quaternion rotation orientation") => {
            return vec![0.0; 3];
        }
        _ if is_vector && words.has("up") => return vec![0.0, 1.0, 0.0],
        _ if is_vector && words.has("dir direction pos position") && !words.has(COLORS) => {
            // In a light's struct, the direction is the way that the light travels.
            let sign = if name.contains('.') { -1.0 } else { 1.0 };
            let scale = if words.has("pos position") { 4.0 } else { sign };
            let vector = if words.has("cam camera eye view") { [0.0, 0.0, 1.0] } else { [0.5, 0.6, 0.62] };
            return vector.map(|x| x * scale).into();
        }
        _ if let Some(number) = named_number(name) => number,
        _ if words.has("power") && !is_lights => 32.0,
        _ if words.has("ambient ka") && (is_lights || !name.contains('.')) => 0.15,
        _ if words.has("specular ks") && !is_lights => 0.5,
        _ if words.has("color colour diffuse albedo ambient kd") && !is_lights => 0.7,
        _ => 1.0,
    };
    vec![one]
}

/// All the numbers of a parameter that has no initialiser.
pub fn default_value(name: &str, kind: Type, range: Option<Range>, start: &Start) -> Vec<f64> {
    let numbers = match (kind, start) {
        (Type::Matrix(side), _) => return (0..side * side).map(|index| f64::from(index % (side + 1) == 0)).collect(),
        (_, Start::Numbers(numbers)) => numbers.clone(),
        (_, Start::Color(grey)) => vec![*grey],
        _ => by_name(name, kind),
    };
    let number = |at: usize| match numbers[..] {
        _ if at == 3 && numbers.len() < 4 && kind == Type::Vector(Scalar::Float, 4) => 1.0,
        [one] => range.map_or(one, |range| one.clamp(range.low, range.high)),
        _ => numbers.get(at).copied().unwrap_or(0.0),
    };
    (0..kind.count()).map(number).collect()
}
