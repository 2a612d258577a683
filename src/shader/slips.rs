//! Names the usual slips, which a driver reports in its own terms or at the wrong line.

use super::code::{Code, Token, is_name};
use super::interface::builtin;
use super::log;
use super::source::library;
use crate::diagnostic::{Diagnostic, Place, nearest};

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

const FIXED_FUNCTION: [&str; 5] =
    ["gl_LightSource", "gl_FrontMaterial", "gl_LightModel", "gl_FrontLightProduct", "gl_TextureMatrix"];

/// The members of `Surface` and `Light`, and the built-in functions that are long enough to misspell.
const COMMON_NAMES: &str = "position normal view tangent bitangent uv albedo direction color \
    normalize reflect refract length distance smoothstep clamp cross floor fract inverse transpose texture";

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
        (_, Some(ascii)) => (format!("full-width `{stray}` in code"), format!("GLSL spells it `{ascii}`")),
        ('−' | '–' | '—', _) => (format!("the dash `{stray}` in code"), "GLSL spells it `-`".into()),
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
fn habit(word: &str, next: &str, is_model: bool) -> Option<(String, String)> {
    let listed =
        |table: &[(&str, &str)]| table.iter().find(|(name, _)| *name == word).map(|(_, glsl)| glsl.to_string());
    let cg = cg_type(word)
        .filter(|_| next == "(" || is_name(next))
        .or_else(|| listed(&CG_FUNCTIONS).filter(|_| next == "("));
    Some(match (cg, listed(&UNITY_NAMES)) {
        (Some(glsl), _) => (format!("`{word}` is Cg, not GLSL"), format!("write `{glsl}`")),
        (_, Some(ours)) => (format!("`{word}` is Unity's name"), format!("a lighting model has `{ours}`")),
        _ if word == "SubShader" => (
            "this is a Unity shader, not GLSL".into(),
            "`ndotl new my.glsl` starts a lighting model, to which its formula can be moved".into(),
        ),
        _ if FIXED_FUNCTION.contains(&word) => {
            (format!("ndotl does not supply `{word}`"), "use u_light, u_lightColor and uniforms of your own".into())
        }
        _ if word == "struct" && ["Surface", "Light"].contains(&next) && is_model => {
            (format!("`{next}` is declared by ndotl"), "remove this struct".into())
        }
        _ => return None,
    })
}

/// The first use of each habit that the code does not define for itself.
fn habits(code: &Code) -> Vec<Diagnostic> {
    let is_model = code.function("shade").is_some() && !code.mentions("main") && !code.mentions("mainImage");
    let is_own = |word| code.function(word).is_some() || code.defines_macro(word) || code.variable(word).is_some();
    let mut said = ahash::AHashSet::new();
    let found = code.tokens.iter().enumerate().filter_map(|(at, token)| {
        let (message, help) = habit(token.text, code.word(at + 1), is_model)?;
        (said.insert(message.clone()) && !is_own(token.text))
            .then(|| Diagnostic::error(message).at(code.place(token.line, token.text)).help(help))
    });
    found.collect()
}

/// A bracket that is never closed, which a driver may notice only in the next function or at the end of the text.
fn open_bracket(code: &Code) -> Option<Diagnostic> {
    // Each arm of a condition that the driver decides may open the same bracket.
    if code.directives.iter().any(|line| line.get(1).is_some_and(|name| name.text.starts_with("el"))) {
        return None;
    }
    let mut open = Vec::new();
    for token in &code.tokens {
        match (token.text, open.last().map(|last: &&Token| last.text)) {
            ("{" | "(" | "[", _) => open.push(token),
            ("}", Some("{")) | (")", Some("(")) | ("]", Some("[")) => drop(open.pop()),
            ("}" | ")" | "]", Some("(" | "[")) => break,
            ("}" | ")" | "]", _) => return None,
            _ => {}
        }
    }
    let last = open.last()?;
    let error = Diagnostic::error(format!("this `{}` is never closed", last.text)).at(code.place(last.line, last.text));
    Some(if last.text == "{" { error.help("a `}` is missing from this block, or from one inside it") } else { error })
}

/// What to do about a name that the driver does not know, or about a Shadertoy channel that is no flat image.
fn unknown_name(code: &Code, error: &Diagnostic) -> Option<String> {
    let (name, message) = (log::quoted(&error.message), error.message.to_lowercase());
    if (name.starts_with("texture") || message.contains(r#"from "vec3" to "vec2""#))
        && error.place.as_ref()?.source.contains("iChannel")
    {
        return Some("each iChannel is a sampler2D: ndotl supplies no cube map and no volume".into());
    }
    let signs = ["undeclared", "undefined", "no function with name", "field", "not member"];
    if !signs.iter().any(|sign| message.contains(sign)) || !code.mentions(name) {
        return None;
    }
    if let Some(kind) = builtin::fed_type(name) {
        return Some(format!("declare it, and ndotl feeds it: `uniform {kind} {name};`"));
    }
    let declared = (0..code.tokens.len()).filter(|&at| code.declares(at)).map(|at| code.word(at));
    let known: Vec<_> = declared.chain(code.variables.iter().map(|v| v.name)).chain(COMMON_NAMES.split(' ')).collect();
    // One that is declared is out of scope, not misspelt.
    nearest(name, known).filter(|near| *near != name).map(|near| format!("did you mean `{near}`?"))
}

/// Where a syntax error stands at the start of a line, the slip is most often at the end of the one before.
fn missing_semicolon(code: &Code, error: &Diagnostic) -> Option<String> {
    let place = error
        .place
        .as_ref()
        .filter(|_| error.message.contains("syntax error") || error.message.contains("parse error"))?;
    let is_here = |line| {
        code.unit.origin(line).is_some_and(|(file, line)| file.text.name == place.path && line + 1 == place.line)
    };
    let before = code.tokens[code.tokens.iter().position(|token| is_here(token.line))?.checked_sub(1)?];
    let ends_a_value =
        before.text.ends_with(|c: char| c.is_ascii_alphanumeric() || "_)].".contains(c)) && before.text != "else";
    let previous = code.unit.place(before.line).filter(|_| ends_a_value)?;
    let is_a_head = ["if", "for", "while", "else"].iter().any(|word| previous.source.trim_start().starts_with(word));
    (!is_a_head).then(|| format!("is a `;` missing at the end of {}:{}?", previous.path, previous.line))
}

/// Puts what is known of the usual slips in place of, or beside, the errors of code that failed.
pub fn explain(code: &Code, mut errors: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let habits = habits(code);
    if let Some(bracket) = open_bracket(code) {
        return [bracket].into_iter().chain(habits).collect();
    }
    let line_of = |error: &Diagnostic| error.place.as_ref().map(|place| (place.path.clone(), place.line));
    errors.retain(|error| habits.iter().all(|habit| line_of(habit) != line_of(error)));
    for error in errors.iter_mut().filter(|error| error.help.is_none()) {
        error.help = missing_semicolon(code, error).or_else(|| unknown_name(code, error));
    }
    habits.into_iter().chain(errors).collect()
}
