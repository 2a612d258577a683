//! What the scene can give a shader in any space and for any light: matrices, the eye and the lights' values.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Space {
    Object,
    World,
    View,
    Clip,
    /// The clip space of the first light's shadow map.
    LightClip,
    /// The same, from 0 to 1.
    ShadowMap,
    /// What the camera's own projection takes to the light's clip space, for a shader that uses one projection for both.
    LightView,
}

impl Space {
    pub const ALL: [Self; 7] =
        [Self::Object, Self::World, Self::View, Self::Clip, Self::LightClip, Self::ShadowMap, Self::LightView];

    pub fn name(self) -> &'static str {
        ["object", "world", "view", "clip", "light_clip", "shadow_map", "light_view"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transform {
    pub from: Space,
    pub to: Space,
    /// Whether it is the inverse transpose, without the translation.
    pub is_for_normals: bool,
    /// For a shader that writes `vector * matrix`.
    pub is_transposed: bool,
}

impl Transform {
    pub const fn new(from: Space, to: Space) -> Self {
        Self { from, to, is_for_normals: false, is_transposed: false }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EyeValue {
    Position,
    /// The unit vector towards the camera from its target.
    Backward,
    Forward,
    Target,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AngleUnit {
    Cosine,
    Radians,
    Degrees,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LightValue {
    Position,
    /// A position with w = 1, or the direction towards a directional light with w = 0.
    Vector,
    /// The same, but a directional light gives the way that it travels.
    TravelVector,
    /// The unit vector towards the light.
    Direction,
    /// The way that the light goes.
    Travel,
    /// A point that the light shines at.
    Target,
    /// Halfway between the directions to the light and to the camera.
    Half,
    /// The way that a spot light points, and the opposite.
    Axis,
    AxisBack,
    /// From the axis to where the light starts to fade, and to where it is gone.
    InnerCone(AngleUnit),
    OuterCone(AngleUnit),
    Color,
    Intensity,
    /// The colour times the intensity.
    Power,
    /// The scene's ambient light, which only the first light carries.
    Ambient,
    Falloff,
    /// Where the falloff leaves a hundredth of the light; 0 if it has none.
    Range,
    /// How many elements of its array hold a light.
    Count,
    /// 1, or 0 in a spare slot.
    IsOn,
    /// The shader's own numbers for a directional light, a point light and a spot light.
    Kind([i16; 3]),
}

impl LightValue {
    /// Whether it is a point or a direction.
    pub fn is_spatial(self) -> bool {
        use LightValue::*;
        matches!(self, Position | Vector | TravelVector | Direction | Travel | Target | Half | Axis | AxisBack)
    }
}

/// Which light a uniform is about. An element of an array adds its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    Scene(u8),
    /// By its index among the effect's [`ShaderLight`]s.
    Shader(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LightUniform {
    pub value: LightValue,
    pub space: Space,
    pub slot: Slot,
    /// Whether it is scaled to make up for what the shader's own attenuation and 1 / π take away.
    pub is_compensated: bool,
}

impl LightUniform {
    pub const fn new(value: LightValue, space: Space, slot: Slot) -> Self {
        Self { value, space, slot, is_compensated: false }
    }
}

/// What a shader's code for one light can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LightForm {
    Directional,
    Point,
    Spot,
    Any,
}

/// One light that a shader computes, or an array of them.
#[derive(Clone, Debug)]
pub struct ShaderLight {
    pub form: LightForm,
    pub length: u32,
    /// The scene's light that it must start with, because of a listed name or a `bind` key.
    pub first: Option<u8>,
    pub attenuation: Option<Attenuation>,
    /// The constant factor of its diffuse term.
    pub scale: f64,
    /// Whether its colour makes up for its attenuation.
    pub is_compensated: bool,
}

/// What is left of a light at distances that double from [`Self::NEAREST`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attenuation(pub [f64; 16]);

impl Attenuation {
    const NEAREST: f64 = 0.125;

    pub fn of(mut factor: impl FnMut(f64) -> f64) -> Self {
        Self(std::array::from_fn(|at| factor(Self::NEAREST * (at as f64).exp2())))
    }

    /// Exact for a power of the distance.
    pub fn at(&self, distance: f64) -> f64 {
        let place = (distance / Self::NEAREST).log2();
        let below = (place.max(0.0) as usize).min(self.0.len() - 2);
        let [near, far] = [below, below + 1].map(|at| self.0[at].max(1e-12));
        near * (far / near).powf(place - below as f64)
    }
}
