//! What each uniform of a view's programs is given.

use glam::{DMat3, DMat4, DVec2, DVec3, DVec4, IVec2, UVec2};

use super::plan::{Binding, Slot, TileInput};
use super::prepared::PreparedView;
use super::resources::UniformSource;
use super::shader_lights::ShaderLights;
use super::supplied::light_camera::LightCamera;
use super::supplied::values::SuppliedValue;
use super::transforms::Transforms;
use super::{forward, light};
use crate::gl::UniformValue;
use crate::mesh::Channel;
use crate::resolve::Clock;
use crate::shader::buffers::{InputSource, PassInput};
use crate::shader::interface::builtin::BuiltinUniform;
use crate::shader::interface::material::MaterialUniform;
use crate::shader::interface::quantities::{EyeValue, Space, Transform};
use crate::shader::interface::samplers;
use crate::shader::interface::supplied::{ShadowMap, SuppliedUniform};

#[derive(Clone)]
pub struct ViewUniforms<'a> {
    prepared: &'a PreparedView,
    pub transforms: Transforms,
    pub clock: Clock,
    pub pass: PassUniforms,
}

/// What the scene does not say, and a pass chooses for itself.
#[derive(Clone, Copy, Default)]
pub struct PassUniforms {
    pub line_color: DVec3,
    pub first_watch: usize,
    /// The light of a pass in forward rendering.
    pub light: usize,
    /// Towards the light under which a model is plotted or tested.
    pub table_light: DVec3,
}

fn value(value: impl Into<UniformValue>) -> Binding {
    Binding::value(value)
}

impl<'a> ViewUniforms<'a> {
    pub fn new(prepared: &'a PreparedView, size: IVec2) -> Self {
        let first_watch = prepared.effect().watch_index(&prepared.view.overlays.watch).unwrap_or(0);
        let pass = PassUniforms { first_watch, ..PassUniforms::default() };
        Self { prepared, transforms: Transforms::new(prepared, size), clock: prepared.view.clock, pass }
    }

    pub fn prepared(&self) -> &'a PreparedView {
        self.prepared
    }

    pub fn light_camera(&self) -> LightCamera {
        let position = ShaderLights { has_shadow_cube: true, ..self.shader_lights() }.first_position();
        LightCamera::new(&self.prepared.view, position, self.prepared.effect().may_project_shadows())
    }

    pub(super) fn shader_lights(&self) -> ShaderLights<'_> {
        let has_shadow_cube = self.prepared.reads(BuiltinUniform::Supplied(SuppliedUniform::Shadow(ShadowMap::Cube)));
        let (view, lights) = (&self.prepared.view, &self.prepared.effect().bindings.lights);
        ShaderLights { view, lights, transforms: &self.transforms, has_shadow_cube }
    }

    fn transform(&self, Transform { from, to, is_for_normals, is_transposed }: Transform) -> DMat4 {
        let of_world = |space: Space| match space {
            Space::LightClip | Space::ShadowMap => self.light_camera().world_to_map(space == Space::ShadowMap),
            Space::LightView => self.transforms.projection.inverse() * self.light_camera().world_to_map(false),
            _ => self.transforms.between(Space::World, space),
        };
        let matrix = if from.max(to) > Space::Clip {
            of_world(to) * of_world(from).inverse()
        } else {
            self.transforms.between(from, to)
        };
        let matrix =
            if is_for_normals { DMat4::from_mat3(DMat3::from_mat4(matrix).inverse().transpose()) } else { matrix };
        if is_transposed { matrix.transpose() } else { matrix }
    }

    fn eye(&self, wanted: EyeValue, space: Space) -> DVec4 {
        let (camera, to_space) = (self.prepared.view.camera, self.transforms.between(Space::World, space));
        match wanted {
            EyeValue::Position => to_space * camera.position.extend(1.0),
            EyeValue::Target => to_space * camera.target.extend(1.0),
            EyeValue::Backward => (to_space * camera.axes()[2].extend(0.0)).normalize_or_zero(),
            EyeValue::Forward => -(to_space * camera.axes()[2].extend(0.0)).normalize_or_zero(),
        }
    }

    pub fn bind(&self, source: &UniformSource) -> Binding {
        let prepared = self.prepared;
        let sampler = |name: &str| prepared.samplers.iter().find(|sampler| sampler.name == name);
        let image =
            |name: &str| prepared.programs.iter().flat_map(|own| own.parameters()).find(|own| own.name == name)?.image;
        let channel = |name: &str| image(name).and_then(|own| own.map).unwrap_or(Channel::Albedo);
        match source {
            UniformSource::Builtin(builtin, index) => self.builtin(*builtin, *index),
            UniformSource::Number(number) => value(f64::from(*number)),
            UniformSource::Input(input) => self.input(input),
            UniformSource::SizeOfInput(input) => match self.input(input) {
                Binding::Texture(texture) | Binding::Buffer(texture, ..) => {
                    value(UVec2::from(texture.size).as_dvec2().extend(1.0))
                }
                _ => value(DVec3::ONE),
            },
            UniformSource::SizeOf(name) => {
                let own = prepared.drawable.materials[0].material.texture(channel(name));
                // A shader may ask for the size of an image that it does not read.
                let image = |name: &str| prepared.view.values.images.get(name).map(|image| [image.width, image.height]);
                let size = sampler(name).map(|sampler| sampler.texture.as_ref().unwrap_or(own).size);
                let [width, height] =
                    size.or_else(|| image(name)).or_else(|| image(&samplers::input_image(name)?)).unwrap_or([1, 1]);
                value(DVec3::new(width.into(), height.into(), 1.0))
            }
            UniformSource::Parameter(parameter) if let Some(own) = prepared.material_source(parameter) => {
                Binding::Material(own)
            }
            UniformSource::Parameter(parameter) => match sampler(&parameter.name) {
                Some(sampler) => {
                    // A course's shader has no uniform for the factor of a material that lacks the map.
                    let own = if prepared.effect().bindings.is_inferred {
                        MaterialUniform::MapOrFactor
                    } else {
                        MaterialUniform::Map
                    };
                    let own = own(channel(&parameter.name));
                    sampler.texture.clone().map_or(Binding::Material(own), Binding::Texture)
                }
                None => UniformValue::of(parameter.kind, &prepared.shaded_value(parameter))
                    .map_or(Binding::Unbound, Binding::Value),
            },
        }
    }

    fn input(&self, input: &PassInput) -> Binding {
        let prepared = self.prepared;
        let binding = match input.source {
            InputSource::Buffer { index, is_depth, is_last_frame } => {
                let sampling = prepared.view.values.sampling([input.sampler.as_str()].into_iter(), input.sampling);
                let texture = prepared.buffers.texture(&prepared.effect().buffers[index], is_depth, is_last_frame);
                texture.map(|own| {
                    if is_depth { Binding::Texture(own) } else { Binding::Buffer(own, sampling, input.has_mipmaps) }
                })
            }
            InputSource::Image(_) => {
                prepared.input_images.iter().find(|(own, _)| own == input).map(|own| Binding::Texture(own.1.clone()))
            }
        };
        binding.unwrap_or(Binding::Unbound)
    }

    /// `index` picks a light. There is no arm for "all others", so a new uniform does not compile until it has one.
    fn builtin(&self, builtin: BuiltinUniform, index: usize) -> Binding {
        use BuiltinUniform as B;
        let (view, transforms) = (&*self.prepared.view, &self.transforms);
        let Transforms { size, model, projection, radius, .. } = *transforms;
        let (time, camera, display) = (self.clock.seconds, view.camera, view.display);
        let light = view.lights[index.min(view.lights.len() - 1)];
        let for_normals = |matrix: DMat4| value(DMat3::from_mat4(matrix).inverse().transpose());
        match builtin {
            B::Time => value(time),
            B::TimeStep => value(1.0 / Clock::FRAME_RATE),
            B::FrameRate => value(Clock::FRAME_RATE),
            B::Frame => value(self.clock.frame()),
            B::Date => value(DVec4::new(2000.0, 0.0, 1.0, time)),
            B::One => value(1.0),
            B::Traced(uniform) => (self.prepared.light.as_ref())
                .and_then(|traced| light::uniforms::bind(view, traced, uniform, index))
                .unwrap_or(Binding::Unbound),
            B::Forward(uniform) => value(forward::uniform_value(view, uniform, index, self.pass.light)),
            B::Supplied(uniform) => {
                match self.prepared.supplied.value(uniform, index, &self.light_camera(), model, transforms.view) {
                    SuppliedValue::Texture(texture) => texture.map_or(Binding::Unbound, Binding::Texture),
                    SuppliedValue::Matrix(matrix) => value(matrix),
                    SuppliedValue::Vector(vector) => value(vector),
                }
            }
            B::Table(_) => Binding::Unbound,
            B::Two => value(2),
            B::Resolution | B::TableSize => value(size.extend(1.0)),
            B::Mouse => value(view.clock.mouse * size),
            B::Drag => value(view.clock.drag * DVec4::from((size, size))),
            B::Camera => value(camera.position),
            B::CameraDistance => value(camera.position.distance(camera.target)),
            B::Near => value(transforms.near),
            B::Far => value(transforms.far),
            B::LightPosition => value(self.shader_lights().far_position(&light)),
            B::Light(own) => value(self.shader_lights().value(own, index)),
            B::Eye(wanted, space) => value(self.eye(wanted, space)),
            B::Transform(own) => value(self.transform(own)),
            B::Number(bits) => value(f64::from(f32::from_bits(bits))),
            B::FieldOfView => value(camera.fov),
            B::HasUvs => value(f64::from(!self.prepared.drawable.mesh.mesh.uvs.is_empty())),
            B::LightColor => value(display.decode(light.color)),
            B::LightIntensity => value(light.intensity),
            B::LightFalloff => value(light.falloff),
            B::LightVectors => value(light.vector.extend(light.is_point.into())),
            B::LightColors => value((view.host_display.decode(light.color) * light.intensity).extend(light.falloff)),
            B::Ambient => value(view.host_display.decode(view.ambient)),
            B::Model => value(model),
            B::View => value(transforms.view),
            B::Projection => value(projection),
            B::ModelView => value(transforms.view * model),
            B::ViewProjection => value(transforms.world_to_clip()),
            B::ModelViewProjection => value(transforms.world_to_clip() * model),
            B::InverseView => value(transforms.view.inverse()),
            B::InverseProjection => value(projection.inverse()),
            B::WorldNormalMatrix => for_normals(model),
            B::ViewNormalMatrix => for_normals(transforms.view * model),
            B::Handedness => value(model.determinant().signum()),
            B::Radius => value(radius),
            B::Material(uniform) => Binding::Material(uniform),
            B::TileTransform => Binding::Tile(TileInput::ClipTransform),
            B::PixelTransform => Binding::Tile(TileInput::PixelTransform),
            B::TileOrigin => Binding::Tile(TileInput::Origin),
            B::ShadedSamples => Binding::Layer(Slot::Shaded, 0),
            B::Exposure => value(display.exposure),
            B::Background => value(display.decoded_background()),
            B::Paint => value(DVec3::from(display.paint)),
            B::ColorScale => self.prepared.color_scale.clone().map_or(Binding::Unbound, Binding::Texture),
            B::WatchRange => value(self.prepared.watch_scale.map_or(DVec2::Y, |scale| scale.range.into())),
            B::FirstWatch => value(self.pass.first_watch as i32 - index as i32),
            B::LineWidth => value(view.overlays.outline.map_or(0.0, |(width, _)| width)),
            B::LineColor => value(self.pass.line_color),
            B::TableLight => value(self.pass.table_light),
        }
    }
}

/// The numbers that the host feeds to the first material's triangles, in a view of `size`. `index` picks a light.
pub fn builtin_value(prepared: &PreparedView, size: IVec2, builtin: BuiltinUniform, index: usize) -> Option<Vec<f64>> {
    match ViewUniforms::new(prepared, size).builtin(builtin, index) {
        Binding::Material(input) => prepared.first_material_value(input),
        Binding::Value(value) => Some(value.numbers()),
        _ => None,
    }
}
