//! Runs the steps of the inference in order, and says what the scene does not reach.

use super::colors::Colors;
use super::context::{Context, InputSet, only};
use super::cosines::Cosines;
use super::distances::Distances;
use super::lights::Lights;
use super::matrices::Matrices;
use super::spaces::from;
use super::switches::Switches;
use super::terms::Terms;
use super::textures::Lookups;
use super::vectors::Vectors;
use super::{numbers, stated, vertex_inputs};
use crate::diagnostic::{Diagnostic, Place};
use crate::shader::flow::{InputId, Op, Origin, trace_program};
use crate::shader::interface::bindings::{Authority, Bindings, Feed, Start};
use crate::shader::interface::builtin::BuiltinUniform;
use crate::shader::interface::feed_names;
use crate::shader::interface::quantities::{
    Attenuation, LightForm, LightUniform, LightValue, ShaderLight, Slot, Space,
};
use crate::shader::syntax::module::Module;
use crate::shader::syntax::types::BaseType;

/// `stages` end with the fragment stage. `bindings` holds what the scene's `bind` keys say.
pub fn infer(stages: &[&Module], mut bindings: Bindings) -> Bindings {
    let graph = trace_program(stages);
    let context = &mut Context::new(&graph);
    stated::settle(context, &bindings);
    let carriers = vertex_inputs::carriers(&graph);
    context.find_attributes(&carriers);
    let switches = Switches::choose(context, &carriers);
    let vectors = Vectors::new(context, &switches);
    let cosines = Cosines::new(context, &vectors, &switches);
    let mut distances = Distances::new(context, &vectors);
    distances.start_parameters(context);
    let terms = Terms::new(context, &cosines, &distances, &switches);

    let mut lights = Lights::find(context, &vectors, &cosines, &terms);
    let lookups = Lookups::find(context, &vectors, &cosines, lights.eye_cosines);
    let cones = lights.find_cones(context, &cosines);
    lights.feed_falloffs(context, &distances);
    lights.feed_counts(context);
    lights.feed_switches(context, &switches, &vectors, &cones);
    switches.start(context);
    numbers::start_exponents(context, &cosines);

    numbers::start_shades(context, &cosines);
    numbers::keep_pixels(context);
    let colors = Colors::new(context, &cosines, &terms, &lights);
    bindings.lights = colors.feed_lights(context, &lights);
    colors.start_maps(context, &cosines);
    numbers::feed_by_name(context, &lights);
    bring_near(context, &carriers, &mut bindings.lights);
    colors.feed_ambient(context, &lights);

    colors.start_material(context);
    numbers::start_by_use(context, &cosines, &carriers);
    colors.leave_room(context);

    let mut matrices = Matrices::solve(context, &vectors, &cosines, &lookups);
    bindings.mixed_spaces = matrices.mixed_spaces(context, &cosines);
    put_in_spaces(context, &matrices);
    start_missing_attributes(context);
    let place = |id: InputId| Some(graph.inputs[id].declared).map(|(stage, token)| stages[stage].stream.place(token));
    report_lights(context, &lights, &matrices, &place, &mut bindings);
    bindings.warnings.extend(lookups.unscaled_cube.map(|id| {
        let name = &graph.inputs[id].name;
        Diagnostic::warning(format!(
            "`{name}` holds distances from 0 to 1, and no uniform scales them, so shadows are wrong"
        ))
        .at(place(id))
        .help("multiply what is read by a `uniform float`, which ndotl then feeds `shadow_far`")
    }));
    let is_unset = |&own: &usize| graph[own].op == Op::Unset;
    bindings.reads_unset =
        context.live.iter().any(|&id| graph[id].op == Op::Add && graph[id].operands().iter().any(is_unset));
    bindings.is_lit = colors.is_lit();
    bindings.missing_transforms =
        if stages.len() > 1 && graph.is_complete { matrices.missing(context) } else { Vec::new() };
    let decided = std::mem::take(&mut context.decided).into_iter().zip(&graph.inputs);
    decided
        .filter(|(_, input)| input.origin != Origin::Varying)
        .filter_map(|own| own.0)
        .for_each(|own| bindings.insert(own));
    bindings
}

/// A light whose lighting was not understood still stands near if a distance from it is taken, or may be.
fn bring_near(context: &mut Context, carriers: &[InputSet], lights: &mut Vec<ShaderLight>) {
    let graph = context.graph;
    let measured = context.live.iter().fold(0, |set, &id| match graph.parts(id) {
        (Op::Length, &[of]) => set | carriers[of],
        (Op::Dot, &[a, b]) if a == b => set | carriers[a],
        _ => set,
    });
    for (id, binding) in
        context.decided.iter_mut().enumerate().filter(|(id, _)| measured & only(*id) != 0 || !graph.is_complete)
    {
        if let Some(Feed::Uniform(BuiltinUniform::Light(own))) = binding.as_mut().map(|own| &mut own.feed)
            && let (LightValue::Position, Slot::Scene(first), Ok(index)) =
                (own.value, own.slot, u8::try_from(lights.len()))
        {
            own.slot = Slot::Shader(index);
            let (length, attenuation) = (graph.inputs[id].length, Some(Attenuation([1.0; 16])));
            lights.push(ShaderLight {
                form: LightForm::Point,
                length,
                first: Some(first),
                attenuation,
                scale: 1.0,
                is_compensated: false,
            });
        }
    }
}

/// A `bind` key names its own space, and the fixed-function lights are in view space.
fn put_in_spaces(context: &mut Context, matrices: &Matrices) {
    for (id, binding) in context.decided.iter_mut().enumerate() {
        let Some(binding) = binding.as_mut().filter(|own| own.authority != Authority::Bound) else { continue };
        if let Feed::Uniform(BuiltinUniform::Light(LightUniform { space, .. }) | BuiltinUniform::Eye(_, space)) =
            &mut binding.feed
        {
            *space = matrices.spaces.known(from(id)).filter(|own| *own <= Space::View).unwrap_or(*space);
        }
    }
}

/// An attribute that no mesh has becomes a uniform, which holds what OpenGL would give it.
fn start_missing_attributes(context: &mut Context) {
    let graph = context.graph;
    for (id, input) in
        graph.inputs.iter().enumerate().filter(|(_, own)| own.origin == Origin::Attribute && !own.shape.is_matrix())
    {
        let is_scale = context.words[id].has("scale size");
        let numbers = if input.scalar == BaseType::Float { vec![f64::from(is_scale)] } else { vec![0.0; 4] };
        context.start(id, Start::Numbers(numbers), "no mesh has this attribute");
    }
}

/// Says where the use of a light's vector is at odds with what it is given.
fn report_lights(
    context: &Context,
    lights: &Lights,
    matrices: &Matrices,
    place: &dyn Fn(InputId) -> Option<Place>,
    bindings: &mut Bindings,
) {
    let key = |id: InputId, value| {
        let space = matrices.spaces.known(from(id)).filter(|own| *own <= Space::View).unwrap_or(Space::World);
        let feed = Feed::Uniform(BuiltinUniform::Light(LightUniform::new(value, space, Slot::Scene(0))));
        (context.input(id).name.clone(), feed_names::name(feed))
    };
    if let Some((id, value)) = lights.unfed.filter(|&(id, _)| lights.all.is_empty() && context.authority(id).is_none())
    {
        let (name, feed) = bindings.own_light.insert(key(id, value));
        let warning =
            Diagnostic::warning(format!("the scene's light reaches nothing: `{name}` has a value of its own"));
        let help = format!(
            "it follows the scene once light.direction or light.position is set, or with --set bind.{name}={feed}"
        );
        bindings.warnings.push(warning.at(place(id)).help(help));
    }
    if let Some(id) = lights.reversed {
        let (name, feed) = key(id, LightValue::Direction);
        let warning = Diagnostic::warning(format!(
            "`{name}` is the way that the light travels, but is used as the way to the light"
        ));
        bindings.warnings.push(warning.at(place(id)).help(format!("add --set bind.{name}={feed}")));
    }
}
