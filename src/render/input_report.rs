//! What feeds each input of a view's programs and why, and what of the scene reaches none of them.

use glam::{DMat3, DMat4, IVec2};

use super::prepared::PreparedView;
use super::resources::UniformSource;
use super::uniforms::ViewUniforms;
use crate::diagnostic::Diagnostic;
use crate::shader::Geometry;
use crate::shader::interface::bindings::{Authority, Feed, InputBinding, Start, without_indices};
use crate::shader::interface::builtin::{self, BuiltinUniform};
use crate::shader::interface::feed_names;
use crate::shader::interface::parameters::{Parameter, Type, user_spelling};
use crate::shader::interface::quantities::{LightUniform, LightValue, Slot, Space};

/// One input. An array's elements share a row, unless the scene treats one apart.
pub struct InputRow {
    pub name: String,
    /// `None` for a vertex attribute.
    pub kind: Option<Type>,
    /// As `bind.NAME` would name it.
    pub feed: String,
    /// What a parameter holds, or which lights an array does.
    pub detail: String,
    pub reason: String,
    pub is_guess: bool,
}

const UNKNOWN_USE: &str = "it starts at a usual value for its name and type";

fn describe(parameter: &Parameter, prepared: &PreparedView, binding: Option<&InputBinding>) -> String {
    match (parameter.kind, binding.map(|own| &own.start)) {
        (Type::Vector(..), _) => {
            Vec::from_iter(prepared.value(parameter).iter().map(|&x| (x as f32).to_string())).join(",")
        }
        (Type::Sampler2D, Some(Start::Map(channel))) => format!("an image, or the material's {} map", channel.name()),
        (Type::Sampler2D, _) => "an image".into(),
        _ => String::new(),
    }
}

impl PreparedView {
    /// Empty for a dialect in which nothing is inferred, unless a `bind` key reaches it.
    pub fn input_rows(&self) -> Vec<InputRow> {
        let (effect, uniforms) = (self.effect(), ViewUniforms::new(self, IVec2::ONE));
        let (mut rows, mut seen) = (Vec::new(), ahash::AHashSet::new());
        let mut add = |spelt: &str, kind: Option<Type>, source: Option<&UniformSource>| {
            let spelt = user_spelling(spelt);
            let binding = effect.bindings.find(&spelt).map(|own| own.0);
            let name = binding.map_or_else(|| without_indices(&spelt), |own| own.name.clone());
            let is_own = binding.is_some() || effect.bindings.is_inferred && effect.declaration(&name).is_some();
            if !is_own || !seen.insert(name.clone()) {
                return;
            }
            let (feed, detail, fallback) = match source {
                None => (binding.map_or(Feed::Parameter, |own| own.feed), String::new(), ""),
                Some(UniformSource::Parameter(own)) => {
                    let has_initializer = effect.declaration(&name).is_some_and(|own| own.has_initializer);
                    let fallback = if has_initializer { "it has a value of its own" } else { UNKNOWN_USE };
                    (Feed::Parameter, describe(own, self, binding), fallback)
                }
                Some(UniformSource::Builtin(BuiltinUniform::Light(own), _)) => {
                    let (own, detail) = self.name_light(&uniforms, *own);
                    (Feed::Uniform(BuiltinUniform::Light(own)), detail, "the manual lists this name")
                }
                Some(UniformSource::Builtin(own, _)) => {
                    (Feed::Uniform(*own), String::new(), "the manual lists this name")
                }
                Some(_) => (Feed::Uniform(BuiltinUniform::One), String::new(), "the manual lists this name"),
            };
            let reason = binding.map_or(fallback, |own| &own.reason).to_owned();
            let is_guess = binding
                .map_or(feed == Feed::Parameter && fallback == UNKNOWN_USE, |own| own.authority == Authority::Guessed);
            rows.push(InputRow { name, kind, feed: feed_names::name(feed), detail, reason, is_guess });
        };
        for program in &self.programs {
            program.attribute_names.iter().for_each(|name| add(name, None, None));
            program.uniforms.iter().for_each(|(uniform, source)| add(&uniform.name, Some(uniform.kind), Some(source)));
        }
        rows
    }

    /// The uniform by the number of the scene's light that its first element holds, and a word on the others.
    fn name_light(&self, uniforms: &ViewUniforms, own: LightUniform) -> (LightUniform, String) {
        let lights = uniforms.shader_lights();
        let length = if let Slot::Shader(at) = own.slot {
            lights.lights.get(usize::from(at)).map_or(1, |own| own.length)
        } else {
            1
        };
        let held = Vec::from_iter((0..length as usize).map_while(|element| lights.held(own.slot, element)));
        let mut notes = Vec::new();
        match held.len() {
            _ if own.value == LightValue::Count => notes.push(held.len().to_string()),
            0 => notes.push("spare, so dark".to_owned()),
            count if length > 1 => notes.push(format!("{count} of {length} lit")),
            _ => {}
        }
        let gain = lights.value(own, 0).x / lights.value(LightUniform { is_compensated: false, ..own }, 0).x;
        notes.extend((gain > 1.005).then(|| format!("times {gain:.2}, which the shader takes away")));
        let slot =
            held.first().filter(|_| own.value != LightValue::Count).map_or(own.slot, |&index| Slot::Scene(index as u8));
        (LightUniform { slot, ..own }, notes.join("; "))
    }

    fn takes_a_light(&self) -> bool {
        let sources = self.programs.iter().flat_map(|program| &program.uniforms);
        sources.into_iter().any(|(_, source)| match source {
            UniformSource::Builtin(own, _) => {
                matches!(builtin::general_form(*own), BuiltinUniform::Light(own) if own.value.is_spatial())
            }
            _ => false,
        })
    }

    /// Whether the shader could follow the scene's light, and does not.
    pub fn ignores_light(&self) -> bool {
        self.effect().bindings.is_inferred && !self.is_fullscreen && !self.takes_a_light()
    }

    /// `moves_light` and `moves_camera` are whether the scene sets them for this view alone.
    pub fn unreached(&self, moves_light: bool, moves_camera: bool) -> Vec<Diagnostic> {
        let (effect, bindings) = (self.effect(), &self.effect().bindings);
        if !bindings.is_inferred {
            return Vec::new();
        }
        let (name, mut warnings) = (&effect.file.text.name, bindings.warnings.clone());
        let is_chosen = bindings.iter().any(|own| own.authority == Authority::Bound && own.feed == Feed::Parameter);
        if self.ignores_light()
            && warnings.is_empty()
            && (bindings.is_lit || moves_light && effect.has_pass_on(Geometry::Mesh))
            && !is_chosen
        {
            let cause =
                if bindings.is_lit { "has a light of its own" } else { "has no uniform that is used as a light" };
            let warning = Diagnostic::warning(format!("the scene's light reaches nothing: {name} {cause}"));
            warnings
                .push(warning.help(
                    "`ndotl check` shows what feeds each uniform, and --set bind.NAME=light_position changes it",
                ));
        }
        let uniforms = ViewUniforms::new(self, IVec2::ONE);
        let left_out = uniforms.shader_lights().left_out();
        let binds_lights =
            bindings.iter().any(|own| own.authority == Authority::Bound || own.name.starts_with("u_light"));
        if let Some(first) = left_out.first().filter(|_| !bindings.lights.is_empty() && !binds_lights) {
            let warning =
                Diagnostic::warning(format!("`light{}` reaches nothing: {name} has no room for it", first + 1));
            warnings.push(warning.help("an array of lights takes as many as it is long"));
        }
        let turn = |[from, to]: [Space; 2]| DMat3::from_mat4(uniforms.transforms.between(from, to));
        let is_turned = |turn: DMat3| !turn.abs_diff_eq(DMat3::IDENTITY * turn.x_axis.x.abs(), 1e-6);
        if let Some([normal, light]) = bindings.mixed_spaces.filter(|&own| is_turned(turn(own))) {
            let message =
                format!("{name} compares a normal in {} space with a light in {} space", normal.name(), light.name());
            warnings.push(
                Diagnostic::warning(message)
                    .help("that is right only while nothing is turned; bring both into one space"),
            );
        }
        let missing = &bindings.missing_transforms;
        let moves_mesh = self.view.object.transform != DMat4::IDENTITY;
        // A stage with no matrix at all may mean to draw in clip space.
        if let Some((last, others)) = missing.split_last()
            && !self.is_fullscreen
            && (missing.len() < 3 || bindings.is_lit || moves_mesh || moves_camera)
        {
            let (list, verb) = if others.is_empty() {
                (last.to_string(), "reaches")
            } else {
                (format!("{} and {last}", others.join(", ")), "reach")
            };
            let warning = Diagnostic::warning(format!("{list} {verb} nothing: no matrix brings that to gl_Position"));
            let help =
                "`ndotl check` shows what feeds each matrix, and --set bind.NAME=model_view_projection changes it";
            warnings.push(warning.at(effect.place_of("gl_Position")).help(help));
        }
        warnings
    }
}
