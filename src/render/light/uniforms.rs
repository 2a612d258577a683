//! What each uniform of traced light is given.

use glam::{DMat4, DVec2, DVec3, DVec4};

use super::traced::TracedLight;
use crate::render::plan::{Binding, Slot, TileInput};
use crate::resolve::ResolvedView;
use crate::shader::interface::traced::TracedUniform;

/// Shadow rays start no more than this many of the mesh's radii above their triangle. More would part shadows from
/// the places where surfaces touch.
const MOST_LIFT: f64 = 0.04;

/// `None` where the view lacks what the uniform stands for. `index` picks an element of an array.
pub fn bind(view: &ResolvedView, light: &TracedLight, uniform: TracedUniform, index: usize) -> Option<Binding> {
    use TracedUniform as T;
    let source = light.sources.get(index).copied().unwrap_or_default();
    let (environment, textures, bvh) = (view.environment.as_ref(), light.environment.as_ref(), light.bvh.as_ref());
    let sky_textures = textures.map(|own| &own.skies[usize::from(view.floor.is_some())]);
    Some(match uniform {
        T::Step => Binding::Tile(TileInput::Step),
        T::Effort => Binding::Tile(TileInput::Effort),
        T::Noise => Binding::Tile(TileInput::Noise),
        T::SourceCount => Binding::value(light.sources.len() as i32),
        T::SourceVector => Binding::value(source.vector),
        T::SourceColor => Binding::value(source.color),
        T::SourceSpot => Binding::value(source.spot),
        T::SourceShape => Binding::value(source.shape),
        T::Floor => Binding::value(view.floor.map_or(DVec4::ZERO, |floor| floor.centre.extend(1.0))),
        T::FloorColor => {
            let matte = view.floor?.color.map(|color| view.host_display.decode(color).extend(1.0));
            Binding::value(matte.unwrap_or(DVec3::ONE.extend(0.0)))
        }
        T::FloorRadiance => Binding::value(environment?.panorama.floor_radiance.as_dvec3() * environment?.intensity),
        T::MostLift => Binding::value(MOST_LIFT * view.object.bounding_sphere().1),
        T::BvhNodes => Binding::Texture(bvh?.0.nodes.clone()),
        T::BvhTriangles => Binding::Texture(bvh?.0.triangles.clone()),
        T::BvhSize => Binding::value(bvh?.0.node_count as i32),
        T::WorldToBvh => Binding::value(bvh.map_or(DMat4::IDENTITY, |(bvh, from_world)| bvh.to_grid * *from_world)),
        T::PanoramaToWorld => Binding::value(environment?.to_world),
        T::EnvironmentIntensity => Binding::value(environment?.intensity),
        T::Sky => Binding::Texture(textures?.sky.clone()),
        T::SkyDirections => Binding::Texture(sky_textures?.0.clone()),
        T::Irradiance => Binding::Texture(sky_textures?.1.clone()),
        T::FloorDirections => Binding::Texture(textures?.floor_directions.clone()),
        T::SkyFactors => {
            let (own, panorama) = (environment?, &environment?.panorama);
            let power = if view.floor.is_some() { &panorama.above_floor } else { &panorama.open }.directions.power;
            let density = if power > 0.0 { f64::from(panorama.sky.scale) / f64::from(power) } else { 0.0 };
            Binding::value(DVec3::new(own.intensity * f64::from(panorama.sky.scale), density, own.casts_shadows.into()))
        }
        T::Backdrop => Binding::Texture(textures?.backdrop.clone()),
        T::BackdropFactors => {
            let own = environment?;
            Binding::value(DVec2::new(own.intensity * f64::from(own.panorama.backdrop.scale), own.blur))
        }
        T::Surfaces => Binding::Layer(Slot::Surfaces, index as u32),
        T::SurfacesShift => Binding::Tile(TileInput::Shift(Slot::Surfaces)),
        T::History => Binding::Layer(Slot::History, index as u32),
        T::HistoryShift => Binding::Tile(TileInput::Shift(Slot::History)),
        T::Light => Binding::Layer(Slot::Light, 0),
        T::LightScale => Binding::Tile(TileInput::Scale(Slot::Light)),
    })
}
