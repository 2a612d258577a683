//! Rewrites a user's words so that any version of GLSL runs in a core context, inside the host's `main`.
//!
//! Lines keep their numbers.

use std::ops::Range;

use super::code::Code;
use super::dialect::Dialect;
use super::edits::Edits;
use super::outline::Storage;
use super::source::{File, directive};
use super::unit::Unit;
use super::variant::Stage;
use super::{varyings, webgl};

/// Put before a user's name that the target version reserves.
const OWN: &str = "ndotl_own_";

/// Extensions of GLSL ES and of old GLSL that are part of the core language.
pub const CORE_EXTENSIONS: [&str; 5] = [
    "GL_OES_standard_derivatives",
    "GL_EXT_shader_texture_lod",
    "GL_EXT_frag_depth",
    "GL_EXT_draw_buffers",
    "GL_EXT_gpu_shader4",
];

/// Words that are free before version 330 or 300 es, or in some version before those.
const RESERVED_BY_330: &str = "uint uvec2 uvec3 uvec4 flat smooth noperspective centroid invariant layout case common \
    partition active filter superp row_major texture textureProj textureLod textureGrad textureSize textureOffset texelFetch \
    transpose inverse determinant outerProduct round roundEven trunc modf sinh cosh tanh asinh acosh atanh isnan isinf";

/// Words that are free before version 400.
const RESERVED_BY_460: &str = "sample patch subroutine precise buffer shared coherent restrict readonly writeonly resource fma frexp ldexp noise1 noise2 noise3 noise4";

/// Names that `.brdf` files define for themselves, and that mean something else to GLSL or to the host.
const TAKEN_FROM_BRDF: &str = "reflect refract faceforward Surface Light shade shade_ambient";

/// What `legacy.glsl` declares, without the `gl_`.
const LEGACY_NAMES: &str = "Vertex Normal MultiTexCoord0 Color FrontColor BackColor TexCoord ModelViewMatrix ProjectionMatrix \
    ModelViewProjectionMatrix NormalMatrix";

/// What `shadertoy.glsl` declares.
const SHADERTOY_NAMES: &str = "iResolution iTime iTimeDelta iFrameRate iFrame iMouse iDate iChannel0 iChannel1 iChannel2 iChannel3 iChannelResolution iChannelTime iSampleRate";

fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Version {
    /// `None` where the file does not say.
    number: Option<u32>,
    /// The line of the `#version`, counted from 0.
    pub line: Option<usize>,
}

impl Version {
    pub fn of(file: &File) -> Self {
        let stated = file.lines.iter().enumerate().find_map(|(line, text)| match directive(&text.code)? {
            ("version", rest) => Some((line, rest.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()?)),
            _ => None,
        });
        Self { number: stated.map(|(_, number)| number), line: stated.map(|(line, _)| line) }
    }

    /// The desktop version that the text is compiled as.
    pub fn target(self) -> u32 {
        match self.number {
            None | Some(100 | 110 | 120 | 130 | 140 | 150 | 300) => 330,
            Some(310 | 320) => 450,
            Some(number) => number,
        }
    }
}

#[derive(Debug)]
pub struct Translated {
    pub unit: Unit,
    /// The lines of `unit` that must come before any code.
    pub extensions: Unit,
    /// The variable that a plain fragment shader leaves its colour in, and its type, unless that is `gl_FragColor`.
    pub color: Option<(String, String)>,
    pub needs_legacy_names: bool,
    pub has_ambient: bool,
    /// Statements that set a vertex stage's outputs to 0.
    pub zero_outputs: String,
    pub watches: Vec<String>,
}

/// A name or a driver's message, as the user would know it.
pub fn user_spelling(text: &str) -> String {
    if !text.contains("ndotl_") {
        return text.to_owned();
    }
    let words = LEGACY_NAMES.split(' ').chain(["FragColor", "FragData", "FragCoord"]);
    let text = text.replace(OWN, "").replace("ndotl_main", "main").replace("ndotl_watch(int, ", "watch(");
    words.fold(text, |text, word| text.replace(&format!("ndotl_{word}"), &format!("gl_{word}")))
}

/// The tokens of each `watch(x)`, from its name to its closing bracket, unless `watch` is the user's own.
pub fn watch_calls(code: &Code) -> Vec<Range<usize>> {
    if !code.mentions("watch") || code.function("watch").is_some() || code.defines_macro("watch") {
        return Vec::new();
    }
    let calls = (0..code.tokens.len()).filter(|&at| code.word(at) == "watch" && code.word(at + 1) == "(");
    calls
        .map(|at| at..code.closing(at + 1) + 1)
        .filter(|call| call.len() > 3 && call.end <= code.tokens.len())
        .collect()
}

pub fn translate(
    code: &Code,
    version: Version,
    stage: Stage,
    dialect: Dialect,
    defines: &[(String, String)],
) -> Translated {
    let mut edits = Edits::default();
    free_reserved_names(code, version, dialect, OWN, &mut edits);
    edits.rename(code, |name| rename(code, name, stage, dialect));
    if code.mentions("precision") {
        let statements = (0..code.tokens.len()).filter(|&at| code.word(at) == "precision" && code.word(at + 3) == ";");
        statements.for_each(|at| edits.replace(code.span_of(&(at..at + 4)), ""));
    }

    let mut watches = Vec::new();
    for call in watch_calls(code) {
        edits.replace(code.span_of(&(call.start..call.start + 2)), format!("ndotl_watch({}, ", watches.len()));
        let text = &code.unit.text[code.span_of(&(call.start + 2..call.end - 1))];
        watches.push(text.split_whitespace().collect::<Vec<_>>().join(" "));
    }

    if dialect == Dialect::Shadertoy {
        let repeated = code.variables.iter().filter(|variable| is_in(SHADERTOY_NAMES, variable.name));
        repeated.for_each(|variable| edits.replace(code.span_of(&variable.statement), ""));
        webgl::start_at_zero(code, &mut edits);
    }
    if dialect == Dialect::Model {
        // The host's prototypes of these have no `const`, and a definition must match its prototype.
        let is_head = |&at: &usize| {
            matches!(code.word(at), "shade" | "shade_ambient") && code.declares(at) && code.word(at + 1) == "("
        };
        let words =
            (0..code.tokens.len()).filter(is_head).flat_map(|at| at..code.closing(at + 1)).map(|at| code.word(at));
        words.filter(|word| *word == "const").for_each(|word| edits.replace(code.span(word), ""));
    }
    let color = if stage == Stage::Fragment { demote_outputs(code, &mut edits) } else { None };
    let color = color.map(|(name, kind)| (rename(code, &name, stage, dialect).unwrap_or(name), kind));
    let extensions = hoist_extensions(code, &mut edits);
    let mut unit = code.unit.with_text(edits.apply(&code.unit.text));
    if long_macro_calls(code).next().is_some() {
        unit = join_macro_calls(&unit);
    }
    let zero_outputs = if stage == Stage::Vertex {
        varyings::zero_outputs(&Code::new(&unit).with_defines(defines))
    } else {
        String::new()
    };
    Translated {
        unit,
        extensions,
        color,
        needs_legacy_names: code.names().any(|name| name == "ftransform" || is_legacy_name(name)),
        has_ambient: dialect == Dialect::Model && code.function("shade_ambient").is_some(),
        zero_outputs,
        watches,
    }
}

/// The tokens of each call of a macro that spans lines and holds no directive.
fn long_macro_calls<'a>(code: &'a Code) -> impl Iterator<Item = Range<usize>> + 'a {
    let mut next = 0;
    (0..code.tokens.len()).filter_map(move |at| {
        if at < next || code.word(at + 1) != "(" || !code.defines_macro(code.word(at)) {
            return None;
        }
        next = code.closing(at + 1) + 1;
        let lines = code.tokens[at].line..code.tokens.get(next - 1)?.line;
        let after = code.directives.partition_point(|directive| directive[0].line < lines.start);
        let has_directive = code.directives.get(after).is_some_and(|directive| lines.contains(&directive[0].line));
        (!lines.is_empty() && !has_directive).then_some(at..next)
    })
}

/// Moves the line breaks in a macro's call behind it. Mesa drops them, and would misnumber every later line.
fn join_macro_calls(unit: &Unit) -> Unit {
    let (code, mut edits) = (Code::new(unit), Edits::default());
    for span in long_macro_calls(&code).map(|call| code.span_of(&call)) {
        edits.replace(span.clone(), unit.text[span].replace('\n', " "));
    }
    unit.with_text(edits.apply(&unit.text))
}

fn is_legacy_name(name: &str) -> bool {
    name.strip_prefix("gl_").is_some_and(|rest| is_in(LEGACY_NAMES, rest))
}

/// Today's name for one of old GLSL's texture functions.
pub fn modern_sampling(code: &Code, name: &str) -> Option<String> {
    let rest = name.strip_prefix("texture")?;
    let rest = ["1D", "2DRect", "2D", "3D", "Cube"].iter().find_map(|kind| rest.strip_prefix(kind))?;
    let rest = rest.trim_end_matches("EXT").trim_end_matches("ARB");
    let is_built_in =
        ["", "Proj", "Lod", "ProjLod", "Grad", "ProjGrad"].contains(&rest) && code.function(name).is_none();
    is_built_in.then(|| format!("texture{rest}"))
}

fn rename(code: &Code, name: &str, stage: Stage, dialect: Dialect) -> Option<String> {
    let is_plain = !dialect.has_rates();
    Some(match name {
        "main" => "ndotl_main".into(),
        "attribute" => "in".into(),
        "varying" => if stage == Stage::Vertex { "out" } else { "in" }.into(),
        "gl_FragDepthEXT" => "gl_FragDepth".into(),
        "gl_FragCoord" if code.variable(name).is_none() => "ndotl_FragCoord".into(),
        "gl_FragColor" | "gl_FragData" if is_plain => name.replacen("gl_", "ndotl_", 1),
        _ if is_plain && is_legacy_name(name) => name.replacen("gl_", "ndotl_", 1),
        _ => return modern_sampling(code, name),
    })
}

/// Renames what the user declares under a name that their version leaves free and the target does not.
pub fn free_reserved_names(code: &Code, version: Version, dialect: Dialect, prefix: &str, edits: &mut Edits) {
    let stated = version.number.unwrap_or(if dialect == Dialect::Model { 330 } else { 110 });
    let lists =
        [(RESERVED_BY_330, stated < 300), (RESERVED_BY_460, stated < 400), (TAKEN_FROM_BRDF, dialect == Dialect::Brdf)];
    let reserved = lists.iter().filter(|(_, applies)| *applies).flat_map(|(list, _)| list.split(' '));
    for name in reserved.filter(|name| code.mentions(name)) {
        let uses: Vec<_> = (0..code.tokens.len()).filter(|&at| code.word(at) == name).collect();
        let is_declared =
            |&at: &usize| code.declares(at) || code.word(at.wrapping_sub(1)) == "struct" || code.word(at + 1) == "=";
        if !uses.iter().any(is_declared) && code.variable(name).is_none() {
            continue;
        }
        // Beside a variable of that name, a call still means the built-in function.
        let owns_calls = code.function(name).is_some() || is_in(TAKEN_FROM_BRDF, name);
        for line in code.directives.iter().chain([&code.tokens]) {
            for (at, token) in line.iter().enumerate().filter(|(_, token)| token.text == name) {
                if owns_calls || line.get(at + 1).is_none_or(|next| next.text != "(") {
                    edits.replace(code.span(token.text), format!("{prefix}{name}"));
                }
            }
        }
    }
}

/// Makes plain variables of a fragment shader's outputs, and names the one that is its colour.
fn demote_outputs(code: &Code, edits: &mut Edits) -> Option<(String, String)> {
    let outputs = || code.variables.iter().filter(|variable| variable.storage == Storage::Out);
    outputs().for_each(|output| edits.replace(code.span_of(&output.qualifiers), ""));
    let first = outputs().min_by_key(|output| output.location.unwrap_or(0))?;
    // With an unused `out` for newer versions beside it, gl_FragColor is still the colour.
    let is_used = code.reads(first) || !code.mentions("gl_FragColor");
    is_used.then(|| (format!("{}{}", first.name, if first.length.is_some() { "[0]" } else { "" }), first.kind.into()))
}

/// Takes the `#extension` lines out, to stand before any code.
pub fn hoist_extensions(code: &Code, edits: &mut Edits) -> Unit {
    let (mut extensions, mut depth) = (Unit::default(), 0);
    for line in &code.directives {
        let words: Vec<_> = line.iter().map(|token| token.text).collect();
        match words.as_slice() {
            [_, "if" | "ifdef" | "ifndef", ..] => depth += 1,
            [_, "endif", ..] => depth -= 1,
            [hash, "extension", name, ":", behavior] => {
                edits.replace(code.span(hash).start..code.span(behavior).end, "");
                if let Some((file, number)) = code.unit.origin(line[0].line).filter(|_| !CORE_EXTENSIONS.contains(name))
                {
                    // Out of its condition, it may name an extension that this driver lacks.
                    let behavior = if depth > 0 && *behavior == "require" { "enable" } else { behavior };
                    let file = extensions.add_file(file);
                    extensions.push(&format!("#extension {name} : {behavior}"), Some((file, number as u32)));
                }
            }
            _ => {}
        }
    }
    if code.names().any(|name| name.ends_with("2x16")) {
        extensions.push("#extension GL_ARB_shading_language_packing : enable", None);
    }
    extensions
}
