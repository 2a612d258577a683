//! glslViewer's further passes. It compiles one file again for each macro of a pass that the file tests.

use glam::IVec2;

use super::multipass::{self, absorb, reads, with_defines};
use super::plain::{self, EarlierStages};
use crate::diagnostic::Diagnostic;
use crate::shader::buffers::{Buffer, BufferContent, BufferSize, InputSource, PassInput};
use crate::shader::effect::Effect;
use crate::shader::interface::samplers::Sampling;
use crate::shader::pass::{Geometry, Pass};
use crate::shader::raster::{Cull, RasterState};
use crate::shader::read::{Request, Source};
use crate::shader::source::file::File;
use crate::shader::source::files::Files;
use crate::shader::source::symbol::Symbol;

/// The start of each numbered macro that ndotl runs, and of its sampler, in the order of drawing.
const BUFFERS: [(&str, &str); 2] = [("BUFFER_", "u_buffer"), ("DOUBLE_BUFFER_", "u_doubleBuffer")];
const UNSUPPORTED: [&str; 3] = ["SCENE_BUFFER_", "PYRAMID_", "FLOOD_"];

const LONGEST_SIDE: i32 = 8192;
const LARGEST_FRACTION: f64 = 4.0;

/// The request with glslViewer's macros for shadows and the environment.
///
/// Libraries read a uniform once its macro is there, so each is defined only for a file that names its uniform.
pub fn with_scene_defines(file: &File, request: &Request) -> Request {
    let rows = [
        ("u_lightShadowMap", ("LIGHT_SHADOWMAP", "u_lightShadowMap"), true),
        ("u_lightShadowMap", ("LIGHT_SHADOWMAP_SIZE", "2048.0"), true),
        ("u_cubeMap", ("SCENE_CUBEMAP", "u_cubeMap"), request.has_environment),
        ("u_SH", ("SCENE_SH_ARRAY", "u_SH"), request.has_environment),
    ];
    let (lexed, own) = (file.lexed(), file.macro_names(Symbol::DEFINE));
    let applies = |uniform, name| lexed.names.get(uniform).is_some() && own.iter().all(|(own, _)| *own != name);
    let defines = rows.into_iter().filter(|&(uniform, (name, _), holds)| holds && applies(uniform, name));
    with_defines(request, &Vec::from_iter(defines.map(|row| row.1)))
}

fn number(name: &str, prefix: &str) -> Option<u32> {
    name.strip_prefix(prefix)?.parse().ok()
}

/// A plain shader, with whichever further passes it has.
pub fn effect(
    source: Source,
    earlier: EarlierStages,
    request: &Request,
    files: &mut dyn Files,
) -> Result<Effect, Vec<Diagnostic>> {
    let file = source.file.clone();
    let mut effect = plain::effect(source, earlier.clone(), request, files)?;
    let mut tested = file.macro_names(Symbol::IF);
    tested.retain(|(name, _)| !effect.main().module.defines_macro(name));
    let has = |wanted: &str| tested.iter().any(|(name, _)| *name == wanted);
    for &(name, offset) in tested.iter().filter(|(name, _)| UNSUPPORTED.iter().any(|own| number(name, own).is_some())) {
        let warning =
            Diagnostic::warning(format!("ndotl does not run the pass `{name}`")).at(file.place_of(offset, name));
        effect.warnings.push(warning.help("it runs BUFFER_n, DOUBLE_BUFFER_n, BACKGROUND, FLOOR and POSTPROCESSING"));
    }
    let mut numbered = Vec::new();
    for (kind, (prefix, sampler)) in BUFFERS.into_iter().enumerate() {
        let own = tested.iter().filter_map(|(name, _)| Some((number(name, prefix)?, *name)));
        numbered.extend(own.map(|(number, name)| (kind, number, name, format!("{sampler}{number}"))));
    }
    numbered.sort();
    let (has_background, has_post) = (has("BACKGROUND"), has("POSTPROCESSING"));
    // The host's floor is drawn with its background, so a shader that takes over the one gets the other too.
    let has_floor = request.has_floor && (has("FLOOR") || has_background || has_post);
    if numbered.is_empty() && !has_background && !has_post && !has_floor {
        return Ok(effect);
    }
    multipass::check_count(numbered.len(), &file.text.name)?;

    let main = effect.passes.remove(0);
    let main = Pass { watches: (0..effect.watches.len()).collect(), ..main };
    let mut read = |name: &str, geometry: Geometry, output: Option<usize>| {
        let (mut request, is_floor) = (with_defines(request, &[(name, "1")]), geometry == Geometry::Floor);
        if is_floor {
            request = with_defines(&request, &[("MODEL_VERTEX_TEXCOORD", "v_texcoord")]);
        }
        let source = Source::read(file.clone(), &request, files)?;
        let pass = absorb(
            &mut effect,
            plain::effect(source, if is_floor { earlier.clone() } else { EarlierStages::default() }, &request, files)?,
        );
        let raster = match is_floor {
            true => RasterState { cull: Cull::Back, ..RasterState::SOLID },
            false => RasterState::FLAT,
        };
        Ok::<_, Vec<Diagnostic>>(Pass { geometry, raster, output, ..pass })
    };
    let buffers = numbered.iter().enumerate().map(|(index, own)| read(own.2, Geometry::Fullscreen, Some(index)));
    let buffer_passes: Vec<_> = buffers.collect::<Result<_, _>>()?;
    let scene = has_post.then_some(numbered.len());
    let background = has_background.then(|| read("BACKGROUND", Geometry::Background, scene)).transpose()?;
    let floor = has_floor.then(|| read("FLOOR", Geometry::Floor, scene)).transpose()?;
    let post = has_post.then(|| read("POSTPROCESSING", Geometry::Fullscreen, None)).transpose()?;
    let scene_passes = Vec::from_iter(background.into_iter().chain(floor).chain([Pass { output: scene, ..main }]));

    let buffer = |(.., name): &(_, _, _, String)| Ok(Buffer::new(name, size(&effect, name)?, BufferContent::Floats));
    let buffers = numbered.iter().map(buffer).collect::<Result<_, Vec<Diagnostic>>>()?;
    connect(&mut effect, buffers, buffer_passes, scene_passes, post);
    Ok(effect)
}

/// A comment on a buffer's sampler gives its size: `// 512x512`, or `// 0.5` of the view's.
fn size(effect: &Effect, sampler: &str) -> Result<BufferSize, Vec<Diagnostic>> {
    let Some(declaration) = effect.declaration(sampler) else { return Ok(BufferSize::VIEW) };
    let word = declaration.comment.split_whitespace().next().unwrap_or_default();
    let pixels = word.split_once('x').and_then(|(x, y)| Some(IVec2::new(x.parse().ok()?, y.parse().ok()?)));
    match (pixels, word.parse::<f64>().ok().filter(|own| own.is_finite())) {
        (None, None) => Ok(BufferSize::VIEW),
        (Some(own), _) if own.min_element() > 0 && own.max_element() <= LONGEST_SIDE => Ok(BufferSize::Pixels(own)),
        (_, Some(own)) if own > 0.0 && own <= LARGEST_FRACTION => Ok(BufferSize::Fraction(own)),
        _ => {
            let error = Diagnostic::error(format!("the comment on `{sampler}` gives it a size of {word}"));
            let help =
                format!("a buffer has 1 to {LONGEST_SIDE} pixels a side, or up to {LARGEST_FRACTION} times the view's");
            Err(vec![error.at(declaration.place.clone()).help(help)])
        }
    }
}

fn connect(effect: &mut Effect, mut buffers: Vec<Buffer>, early: Vec<Pass>, scene: Vec<Pass>, post: Option<Pass>) {
    let mut sources =
        Vec::from_iter((0..).zip(&buffers).map(|(index, own)| (own.name.clone(), InputSource::buffer(index))));
    let scene_reads_buffers = scene.iter().any(|pass| buffers.iter().any(|own| reads(pass, &own.name)));
    if post.is_some() {
        let index = buffers.len();
        sources.push(("u_scene".into(), InputSource::buffer(index)));
        sources.push(("u_sceneDepth".into(), InputSource::Buffer { index, is_depth: true, is_last_frame: false }));
        buffers.push(Buffer::new("u_scene", BufferSize::VIEW, BufferContent::Scene));
    }
    // glslViewer draws buffers first, so one that blurs the scene lags by a frame. A still picture must not.
    let groups = if post.is_some() && !scene_reads_buffers { [scene, early] } else { [early, scene] };
    let mut passes = Vec::from_iter(groups.into_iter().flatten().chain(post));
    for (name, content) in [("u_sceneNormal", BufferContent::Normals), ("u_scenePosition", BufferContent::Positions)] {
        if passes.iter().any(|pass| reads(pass, name)) {
            sources.push((name.into(), InputSource::buffer(buffers.len())));
            buffers.push(Buffer::new(name, BufferSize::VIEW, content));
        }
    }
    for pass in &mut passes {
        let read = sources.iter().filter(|(name, _)| reads(pass, name)).cloned();
        let input =
            |(sampler, source)| PassInput { sampler, source, sampling: Sampling::default(), has_mipmaps: false };
        pass.inputs = read.map(input).collect();
    }
    multipass::connect(effect, passes, buffers);
}
