//! Names the usual mistakes, which a driver reports in its own terms or at the wrong line.

use super::log;
use crate::diagnostic::{Diagnostic, Place, nearest};
use crate::shader::interface::builtin;
use crate::shader::source::lexer::TokenKind;
use crate::shader::source::library;
use crate::shader::source::symbol::Symbol;
use crate::shader::syntax::builtins;
use crate::shader::syntax::module::Module;

const CG_FUNCTIONS: [(&str, &str); 12] = [
    ("saturate", "clamp(x, 0.0, 1.0)"),
    ("lerp", "mix(a, b, t)"),
    ("mul", "matrix * vector"),
    ("frac", "fract(x)"),
    ("rsqrt", "inversesqrt(x)"),
    ("atan2", "atan(y, x)"),
    ("fmod", "mod(x, y)"),
    ("ddx", "dFdx(x)"),
    ("ddy", "dFdy(x)"),
    ("tex2D", "texture(sampler, uv)"),
    ("UnityObjectToWorldNormal", "s.normal"),
    ("UnityWorldSpaceViewDir", "s.view"),
];

const UNITY_NAMES: [(&str, &str); 4] = [
    ("_WorldSpaceLightPos0", "light.direction"),
    ("_LightColor0", "light.color"),
    ("_WorldSpaceCameraPos", "s.view"),
    ("UNITY_LIGHTMODEL_AMBIENT", "ambient"),
];

const FIXED_FUNCTION: [&str; 4] = ["gl_LightSource", "gl_FrontMaterial", "gl_LightModel", "gl_FrontLightProduct"];

pub fn stray_character(stray: char, place: Place) -> Diagnostic {
    let place = place.at(&stray.to_string());
    let ascii = match stray {
        '\u{ff01}'..='\u{ff5e}' => char::from_u32(u32::from(stray) - 0xfee0),
        '。' => Some('.'),
        '、' => Some(','),
        '【' => Some('['),
        '】' => Some(']'),
        '《' => Some('<'),
        '》' => Some('>'),
        _ => None,
    };
    let (message, help) = match (stray, ascii) {
        (_, Some(ascii)) => (format!("full-width `{stray}` in code"), format!("code spells it `{ascii}`")),
        ('−' | '–' | '—', _) => (format!("the dash `{stray}` in code"), "code spells it `-`".into()),
        ('\u{fffd}', _) => (
            "a character that is not ASCII in code".into(),
            "if it is full-width punctuation, type it again as ASCII, such as `;` or `(`".into(),
        ),
        ('\u{1b}', _) => ("a terminal's escape code in code".into(), "copy the text again, without its colours".into()),
        _ if stray.is_control() => (
            format!("the control character {} in code", stray.escape_unicode()),
            "is this a text file? UTF-16 needs its byte order mark".into(),
        ),
        _ => (format!("`{stray}` in code"), "outside comments, GLSL is ASCII".into()),
    };
    Diagnostic::error(message).at(place).help(help)
}

pub fn missing_include(name: &str, error: Diagnostic) -> Diagnostic {
    let built_in = library::FILES.iter().filter_map(|(path, _)| path.strip_prefix("lib/"));
    error.help(
        match name.strip_prefix("lib/").and_then(|name| {
            nearest(name.trim_end_matches(".glsl"), built_in.map(|name| name.trim_end_matches(".glsl")))
        }) {
            Some(near) => format!("did you mean `lib/{near}.glsl`?"),
            None if name.ends_with(".cginc") || name.ends_with(".hlsl") => {
                "that is one of Unity's files; a lighting model gets what it needs from `Surface` and `Light`".into()
            }
            None => "it was sought beside this file, in each -I folder, and in the library".to_owned(),
        },
    )
}

fn cg_type(word: &str) -> Option<String> {
    let size = ["float", "half", "fixed"].iter().find_map(|scalar| word.strip_prefix(scalar));
    Some(match (size, word) {
        (Some(""), "half" | "fixed") => "float".into(),
        (Some(size @ ("2" | "3" | "4")), _) => format!("vec{size}"),
        (Some(size @ ("2x2" | "3x3" | "4x4")), _) => format!("mat{}", &size[..1]),
        (_, "int2" | "int3" | "int4") => format!("ivec{}", &word[3..]),
        _ => return None,
    })
}

/// The message and the help for a word that is a habit from elsewhere.
fn habit(word: &str, is_called: bool, is_before_name: bool) -> Option<(String, String)> {
    let listed =
        |table: &[(&str, &str)]| table.iter().find(|(name, _)| *name == word).map(|(_, glsl)| glsl.to_string());
    let cg =
        cg_type(word).filter(|_| is_called || is_before_name).or_else(|| listed(&CG_FUNCTIONS).filter(|_| is_called));
    Some(match (cg, listed(&UNITY_NAMES)) {
        (Some(glsl), _) => (format!("`{word}` is Cg, not GLSL"), format!("write `{glsl}`")),
        (_, Some(ours)) => (format!("`{word}` is Unity's name"), format!("a lighting model has `{ours}`")),
        _ if word == "SubShader" => {
            ("this is a Unity shader, not GLSL".into(), "end its name in .shader, and it runs as it is".into())
        }
        _ if FIXED_FUNCTION.contains(&word) => (
            format!("`{word}` is for shaders with a `main` of their own"),
            "a lighting model has `Light` and `Surface`".into(),
        ),
        _ => return None,
    })
}

/// The first use of each habit that the code does not define for itself.
fn habits(module: &Module) -> Vec<Diagnostic> {
    let stream = &module.stream;
    let mut tokens: Vec<_> =
        module.tree.unread.iter().flat_map(Clone::clone).chain(module.semantics.undeclared.clone()).collect();
    tokens.sort_unstable();
    let is_own =
        |word| module.overloads(word).next().is_some() || module.defines_macro(word) || module.global(word).is_some();
    let mut said = ahash::AHashSet::new();
    let found = tokens.into_iter().filter_map(|token| {
        let next = stream.tokens.get(token + 1);
        let is_called = next.is_some_and(|next| next.symbol == Symbol::OPEN_PAREN);
        let (message, help) =
            habit(stream.text(token), is_called, next.is_some_and(|next| next.kind == TokenKind::Name))?;
        (said.insert(message.clone()) && !is_own(stream.text(token)))
            .then(|| Diagnostic::error(message).at(stream.place(token)).help(help))
    });
    found.chain(repeated_structs(module)).collect()
}

/// The user's own copies of structs that the host declares.
fn repeated_structs(module: &Module) -> Vec<Diagnostic> {
    let names =
        module.semantics.types.structs.iter().filter_map(|own| module.tree.declaration(own.declaration).specifier.name);
    let (own, hosts): (Vec<_>, Vec<_>) = names.partition(|&token| module.is_own(token));
    let is_hosts = |token: &usize| hosts.iter().any(|&host| module.stream.symbol(host) == module.stream.symbol(*token));
    let error = |token| {
        let error = Diagnostic::error(format!("`{}` is declared by ndotl", module.stream.text(token)));
        error.at(module.stream.place(token)).help("remove this struct")
    };
    own.into_iter().filter(is_hosts).take(hosts.len()).map(error).collect()
}

/// A bracket that is never closed, which a driver may notice only in the next function or at the end of the text.
fn open_bracket(module: &Module) -> Option<Diagnostic> {
    let stream = &module.stream;
    // Each arm of a condition that the driver decides may open the same bracket, and its macros may close one.
    if module.tree.errors.is_empty() || !stream.alternatives.is_empty() || module.section.has_driver_macros {
        return None;
    }
    let mut open = Vec::new();
    for token in module.section.tokens.clone() {
        match (stream.text(token), open.last().map(|&last| stream.text(last))) {
            ("{" | "(" | "[", _) => open.push(token),
            ("}", Some("{")) | (")", Some("(")) | ("]", Some("[")) => drop(open.pop()),
            ("}" | ")" | "]", Some("(" | "[")) => break,
            ("}" | ")" | "]", _) => return None,
            _ => {}
        }
    }
    let (last, text) = open.last().map(|&last| (last, stream.text(last)))?;
    let error = Diagnostic::error(format!("this `{text}` is never closed")).at(stream.place(last));
    Some(if text == "{" { error.help("a `}` is missing from this block, or from one inside it") } else { error })
}

fn is_at(module: &Module, token: usize, place: &Place) -> bool {
    let (file, line) = module.stream.origin(token);
    line + 1 == place.line && file.text.name == place.path
}

/// What to do about a name that the driver does not know, or about a Shadertoy channel that is no flat image.
fn unknown_name(module: &Module, error: &Diagnostic) -> Option<String> {
    let (name, message) = (log::quoted(&error.message), error.message.to_lowercase());
    if (name.starts_with("texture") || message.contains(r#"from "vec3" to "vec2""#))
        && error.place.as_ref()?.source.contains("iChannel")
    {
        return Some("each iChannel is a sampler2D: ndotl supplies no cube map and no volume".into());
    }
    let signs = ["undeclared", "undefined", "no function with name", "field", "not member"];
    if !signs.iter().any(|sign| message.contains(sign)) || !module.uses_undeclared(name) {
        return None;
    }
    if let Some(kind) = builtin::fed_type(name) {
        return Some(format!("declare it, and ndotl feeds it: `uniform {kind} {name};`"));
    }
    let semantics = &module.semantics;
    let declared = semantics.variables.iter().map(|own| own.name).chain(semantics.functions.iter().map(|own| own.name));
    let known = declared.map(|own| module.text(own)).filter(|own| !own.starts_with("ndotl_"));
    // Short built-in names are near to too much.
    let known = known.chain(builtins::function_names().filter(|own| own.len() > 4).map(|own| -> &str { own }));
    // One that is declared is out of scope, not misspelt.
    nearest(name, known).filter(|near| *near != name).map(|near| format!("did you mean `{near}`?"))
}

/// Where the parser wanted a `;` and found the first token of the error's line, the line before lacks it.
fn missing_semicolon(module: &Module, error: &Diagnostic) -> Option<String> {
    let place = error.place.as_ref()?;
    let wanted = module.tree.errors.iter().filter(|own| own.expected == Some(Symbol::SEMICOLON)).map(|own| own.token);
    let mut starts = wanted.filter(|&token| module.is_own(token) && token > 0 && is_at(module, token, place));
    let previous = module.stream.place(starts.find(|&token| !is_at(module, token - 1, place))? - 1);
    Some(format!("is a `;` missing at the end of {}:{}?", previous.path, previous.line))
}

/// Puts what is known of the usual mistakes in place of, or beside, the errors of code that failed.
pub fn explain(module: &Module, mut errors: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let habits = habits(module);
    if let Some(bracket) = open_bracket(module) {
        return [bracket].into_iter().chain(habits).collect();
    }
    let line_of = |error: &Diagnostic| error.place.as_ref().map(|place| (place.path.clone(), place.line));
    errors.retain(|error| habits.iter().all(|habit| line_of(habit) != line_of(error)));
    for error in errors.iter_mut().filter(|error| error.help.is_none()) {
        error.help = missing_semicolon(module, error).or_else(|| unknown_name(module, error));
    }
    habits.into_iter().chain(errors).collect()
}
