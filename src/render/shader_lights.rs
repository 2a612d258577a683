//! Shares the scene's lights out among those that a shader computes, and gives each uniform of a light its value.

use glam::{DVec3, DVec4};

use super::transforms::Transforms;
use crate::resolve::ResolvedView;
use crate::scene::{Light, Spot};
use crate::shader::interface::quantities::{AngleUnit, LightForm, LightUniform, LightValue, ShaderLight, Slot, Space};

/// A directional light's position is this many of the mesh's radii away.
const FAR_LIGHT: f64 = 1e4;

/// Or about this many, where a shader would get no light from that far.
const NEAR_LIGHT: f64 = 2.5;

/// A shader whose own constants make a near light brighter than this gets it from further away.
const BRIGHTEST: f64 = 1.05;

/// One whose constants make it dimmer than this gets it from nearer, down to this many radii.
const DIMMEST: f64 = 0.4;
const NEAREST_LIGHT: f64 = 1.5;

/// The inner and outer angles of a spot light that stands in for another light, as parts of the mesh's own angle.
const STAND_IN_CONE: [f64; 2] = [0.6, 0.8];

/// In degrees: a cone that leaves nothing out. Its two edges differ, since shaders divide by the difference.
const OPEN_CONE: [f64; 2] = [179.0, 180.0];

pub struct ShaderLights<'a> {
    pub view: &'a ResolvedView,
    pub lights: &'a [ShaderLight],
    pub transforms: &'a Transforms,
    /// From far away, a light would see the whole mesh in one texel of its cube map.
    pub has_shadow_cube: bool,
}

/// For each of the shader's lights, the scene's lights that its elements hold. Each of those is used once.
fn share_out(scene: &[Light], lights: &[ShaderLight]) -> Vec<Vec<usize>> {
    use LightForm::{Any, Directional, Point, Spot};
    let pinned = |own: &ShaderLight| {
        own.first.map_or(0..0, |first| first.into()..scene.len().min(usize::from(first) + own.length as usize))
    };
    let mut held = Vec::from_iter(lights.iter().map(|own| Vec::from_iter(pinned(own))));
    // A light takes code of its own kind first, so that it does not lose that to a light that only stands in.
    for rank in 0..4 {
        for (index, light) in scene.iter().enumerate() {
            let wanted = match (light.is_point, light.spot) {
                (false, _) => [Directional, Any, Point, Spot],
                (true, None) => [Point, Any, Directional, Spot],
                (true, Some(_)) => [Spot, Any, Point, Directional],
            };
            let has_room = |&at: &usize| lights[at].form == wanted[rank] && held[at].len() < lights[at].length as usize;
            if let Some(at) =
                (0..lights.len()).find(has_room).filter(|_| !held.iter().flatten().any(|&own| own == index))
            {
                held[at].push(index);
            }
        }
    }
    held
}

impl ShaderLights<'_> {
    /// The index of the scene's light that an element of a slot holds. `None` for a spare one.
    pub fn held(&self, slot: Slot, element: usize) -> Option<usize> {
        match slot {
            Slot::Scene(first) => Some(usize::from(first) + element).filter(|&index| index < self.view.lights.len()),
            Slot::Shader(at) => share_out(&self.view.lights, self.lights).get(usize::from(at))?.get(element).copied(),
        }
    }

    /// The indices of the scene's lights for which the shader has no room.
    pub fn left_out(&self) -> Vec<usize> {
        let held = share_out(&self.view.lights, self.lights).concat();
        (0..self.view.lights.len())
            .filter(|index| !held.contains(index) && self.view.lights[*index].intensity > 0.0)
            .collect()
    }

    fn code(&self, slot: Slot) -> Option<&ShaderLight> {
        if let Slot::Shader(at) = slot { self.lights.get(usize::from(at)) } else { None }
    }

    /// Where the shader is told that the first light is.
    pub fn first_position(&self) -> DVec3 {
        let holder = share_out(&self.view.lights, self.lights).iter().position(|held| held.contains(&0));
        self.position(&self.view.lights[0], holder.map(|at| &self.lights[at]))
    }

    pub fn far_position(&self, light: &Light) -> DVec3 {
        let Transforms { centre, radius, .. } = *self.transforms;
        if light.is_point { light.vector } else { light.vector * FAR_LIGHT * (radius + centre.length()) }
    }

    fn position(&self, light: &Light, code: Option<&ShaderLight>) -> DVec3 {
        let Transforms { centre, radius, .. } = *self.transforms;
        let is_near =
            self.has_shadow_cube || code.is_some_and(|own| own.attenuation.is_some() || own.form == LightForm::Spot);
        if light.is_point || !is_near {
            return self.far_position(light);
        }
        let strength = |distance: f64| {
            code.and_then(|own| Some(own.scale * own.attenuation?.at(distance - radius))).unwrap_or(1.0)
        };
        let steps = |factor: f64| (0..100).map(move |step| NEAR_LIGHT * radius * factor.powi(step));
        // With no colour that could make up for the attenuation, only coming nearer helps.
        if code.is_some_and(|own| {
            !own.is_compensated && own.attenuation.is_some_and(|own| own.at((NEAR_LIGHT - 1.0) * radius) < DIMMEST)
        }) && strength(NEAR_LIGHT * radius) < DIMMEST
        {
            let distance =
                steps(0.95).find(|&distance| strength(distance) >= DIMMEST || distance < NEAREST_LIGHT * radius);
            return centre + light.vector * distance.unwrap_or(NEAR_LIGHT * radius);
        }
        let mut distances = steps(1.05);
        centre
            + light.vector * distances.find(|&distance| strength(distance) <= BRIGHTEST).unwrap_or(NEAR_LIGHT * radius)
    }

    /// What makes the nearest part of the mesh as bright as a lighting model shows it.
    fn gain(&self, light: &Light, code: &ShaderLight) -> f64 {
        let distance = self.position(light, Some(code)).distance(self.transforms.centre);
        // Code that tells the kinds of light apart does not dim a directional one.
        let attenuation = code.attenuation.filter(|_| light.is_point || code.form != LightForm::Any);
        let left = attenuation.map_or(1.0, |own| own.at((distance - self.transforms.radius).max(0.5 * distance)));
        let is_over_pi = (code.scale * std::f64::consts::PI - 1.0).abs() < 0.01;
        (if is_over_pi { code.scale } else { 1.0 } * left.min(1.0)).max(1e-6).recip()
    }

    fn spot(&self, light: &Light, code: Option<&ShaderLight>) -> Spot {
        let Transforms { centre, radius, .. } = *self.transforms;
        let angle = (radius / self.position(light, code).distance(centre)).min(1.0).asin();
        let [inner, outer] = match code.map(|own| own.form) {
            Some(LightForm::Spot) => STAND_IN_CONE.map(|part| part * angle),
            _ => OPEN_CONE.map(f64::to_radians),
        };
        light.spot.unwrap_or(Spot { axis: -light.direction_from(centre), inner, outer })
    }

    /// A spare slot holds a black light behind the mesh, where even a shader that takes no colour does not show it.
    fn spare(&self) -> Light {
        let vector = -self.view.camera.axes()[2];
        Light {
            vector,
            is_point: false,
            color: DVec3::ZERO,
            intensity: 0.0,
            falloff: 0.0,
            size: 0.0,
            spot: None,
            casts_shadows: false,
        }
    }

    pub fn value(&self, LightUniform { value, space, slot, is_compensated }: LightUniform, element: usize) -> DVec4 {
        let (view, centre) = (self.view, self.transforms.centre);
        let held = self.held(slot, element);
        let (light, code) = held.map_or((self.spare(), None), |index| (view.lights[index], self.code(slot)));
        let gain = code.filter(|_| is_compensated).map_or(1.0, |code| self.gain(&light, code));
        let point = |point: DVec3| self.transforms.between(Space::World, space).transform_point3(point).extend(1.0);
        let direction = |direction| {
            self.transforms.between(Space::World, space).transform_vector3(direction).normalize_or_zero().extend(0.0)
        };
        let color = |color: DVec3, factor: f64| (view.display.decode(color) * factor).extend(1.0);
        let angle = |angle: f64, unit| match unit {
            AngleUnit::Cosine => DVec4::splat(angle.cos()),
            AngleUnit::Radians => DVec4::splat(angle),
            AngleUnit::Degrees => DVec4::splat(angle.to_degrees()),
        };
        let (towards, spot) = (light.direction_from(centre), || self.spot(&light, code));
        match value {
            LightValue::Vector if !light.is_point => direction(towards),
            LightValue::TravelVector if !light.is_point => direction(-towards),
            LightValue::Position | LightValue::Vector | LightValue::TravelVector => point(self.position(&light, code)),
            LightValue::Direction => direction(towards),
            LightValue::Travel if code.is_some_and(|own| own.form == LightForm::Directional) => direction(-towards),
            LightValue::Travel | LightValue::Axis => direction(spot().axis),
            LightValue::AxisBack => direction(-spot().axis),
            LightValue::Target if light.spot.is_some() => {
                point(light.vector + spot().axis * light.vector.distance(centre))
            }
            LightValue::Target => point(centre),
            LightValue::Half => direction((towards + view.camera.axes()[2]).normalize_or(towards)),
            // Shaders divide by the difference of the two.
            LightValue::InnerCone(unit) => angle(spot().inner.min(0.999 * spot().outer), unit),
            LightValue::OuterCone(unit) => angle(spot().outer, unit),
            LightValue::Color => color(light.color, 1.0),
            LightValue::Intensity => DVec4::splat(light.intensity * gain),
            LightValue::Power => color(light.color, light.intensity * gain),
            LightValue::Ambient => color(view.ambient, f64::from(held == Some(0))),
            LightValue::Falloff => DVec4::splat(light.falloff),
            LightValue::Range if light.falloff > 0.0 => DVec4::splat((99.0 / light.falloff).sqrt()),
            LightValue::Range => DVec4::ZERO,
            LightValue::Count => {
                DVec4::splat((0..).take_while(|&element| self.held(slot, element).is_some()).count() as f64)
            }
            LightValue::IsOn => DVec4::splat(held.is_some().into()),
            LightValue::Kind(numbers) => {
                DVec4::splat(numbers[usize::from(light.is_point) + usize::from(light.spot.is_some())].into())
            }
        }
    }
}
