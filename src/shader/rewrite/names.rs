//! Renames what means something else in the target version, or to the host.

use ahash::AHashSet;

use super::version::Version;
use crate::shader::source::symbol::Symbol;
use crate::shader::syntax::builtins;
use crate::shader::syntax::edits::Edits;
use crate::shader::syntax::module::{Module, Parsed};
pub use crate::shader::syntax::semantics::OWN;
use crate::shader::syntax::semantics::{Referent, stand_in_name};
use crate::shader::variant::Stage;

/// Words that are free before version 330 or 300 es, or in some version before those.
const RESERVED_BY_330: &str = "uint uvec2 uvec3 uvec4 flat smooth noperspective centroid invariant layout case common \
    partition active filter superp row_major";

/// Words that are free before version 400.
const RESERVED_BY_460: &str =
    "sample patch subroutine precise buffer shared coherent restrict readonly writeonly resource";

/// What old texture functions become. A variable of such a name would hide the function.
const SAMPLING_FUNCTIONS: &str = "texture textureProj textureLod textureProjLod textureGrad textureProjGrad";

pub const LEGACY: &str = "legacy.glsl";
pub const THREE_JS: &str = "threejs.glsl";

/// The stage files that stand in for old GLSL's built-in names, each with those names without the `gl_`.
const STAND_INS: [(&str, &str); 3] = [
    (
        LEGACY,
        "Vertex Normal MultiTexCoord0 MultiTexCoord1 Color FrontColor BackColor SecondaryColor FrontSecondaryColor TexCoord \
        FogFragCoord ClipVertex ModelViewMatrix ProjectionMatrix ModelViewProjectionMatrix NormalMatrix TextureMatrix \
        ModelViewMatrixInverse ModelViewMatrixTranspose ModelViewMatrixInverseTranspose ProjectionMatrixInverse \
        ModelViewProjectionMatrixInverse",
    ),
    (
        "legacy-lights.glsl",
        "LightSource FrontMaterial BackMaterial LightModel Fog MaxLights LightSourceParameters MaterialParameters LightProducts",
    ),
    ("legacy-products.glsl", "FrontLightProduct BackLightProduct FrontLightModelProduct BackLightModelProduct"),
];

const THREE_JS_NAMES: &str = "position normal color uv uv1 tangent modelMatrix viewMatrix modelViewMatrix projectionMatrix \
    normalMatrix cameraPosition isOrthographic";

fn legacy_names() -> impl Iterator<Item = &'static str> {
    STAND_INS.iter().flat_map(|(_, names)| names.split(' '))
}

/// A name or a driver's message, as the user would know it.
pub fn user_spelling(text: &str) -> String {
    if !text.contains("ndotl_") {
        return text.to_owned();
    }
    let words = legacy_names().chain(["FragColor", "FragData", "FragCoord"]);
    let text = text.replace(OWN, "").replace("ndotl_main", "main").replace("ndotl_watch(int, ", "watch(");
    words.fold(text, |text, word| text.replace(&format!("ndotl_{word}"), &format!("gl_{word}")))
}

pub fn rename(module: &Module, edits: &mut Edits, word: &str, new: impl Into<String>) {
    if let Some(word) = module.stream.names.get(word) {
        edits.rename(word, new);
    }
}

/// The stage files that declare those of old GLSL's built-in names that the text has.
pub fn stand_in_files(parsed: &Parsed) -> Vec<&'static str> {
    let mentioned = parsed
        .stream
        .names
        .iter()
        .filter(|(word, text)| (text.starts_with("gl_") || *text == "ftransform") && parsed.mentions(*word));
    let names = Vec::from_iter(mentioned.map(|(_, text)| text.strip_prefix("gl_").unwrap_or("Vertex")));
    let [legacy, lights, products] = STAND_INS.map(|(_, own)| own.split(' ').any(|own| names.contains(&own)));
    STAND_INS
        .iter()
        .zip([legacy, lights || products, products])
        .filter(|(_, is_needed)| *is_needed)
        .map(|(own, _)| own.0)
        .collect()
}

/// Whether the tree has a use of this name that nothing of the text's own declares.
pub fn is_undeclared(module: &Module, name: &str) -> bool {
    undeclared_uses(module).any(|token| module.stream.text(token) == name)
}

fn undeclared_uses(module: &Module) -> impl Iterator<Item = usize> {
    module
        .semantics
        .undeclared
        .iter()
        .copied()
        .filter(|&token| token == 0 || module.stream.symbol(token - 1) != Symbol::DOT)
}

pub fn uses_three_js(module: &Module) -> bool {
    THREE_JS_NAMES.split(' ').any(|name| is_undeclared(module, name))
}

/// Gives old GLSL's built-in variables, and three.js's, the names of the stage files' stand-ins.
pub fn use_stand_ins(module: &Module, edits: &mut Edits) {
    for (word, text) in module.stream.names.iter() {
        let is_legacy = |rest| legacy_names().chain(["FragColor", "FragData"]).any(|own| own == rest);
        if text.strip_prefix("gl_").is_some_and(is_legacy) {
            edits.rename(word, stand_in_name(text));
        }
    }
    for (token, text) in undeclared_uses(module).map(|token| (token, module.stream.text(token))) {
        if !text.starts_with("gl_") && module.stand_in(text).is_some() {
            edits.respell(token, stand_in_name(text));
        }
    }
}

/// For code that the host's `main` calls.
pub fn enter_host(module: &Module, edits: &mut Edits, stage: Stage) {
    rename(module, edits, "main", "ndotl_main");
    rename(module, edits, "attribute", "in");
    rename(module, edits, "varying", if stage == Stage::Vertex { "out" } else { "in" });
    rename(module, edits, "gl_FragDepthEXT", "gl_FragDepth");
    if module.global("gl_FragCoord").is_none() {
        rename(module, edits, "gl_FragCoord", "ndotl_FragCoord");
    }
}

/// Today's name for one of old GLSL's texture functions.
fn modern_sampling(name: &str) -> Option<String> {
    let rest = name.strip_prefix("texture")?;
    let rest = ["1D", "2DRect", "2D", "3D", "Cube"].iter().find_map(|kind| rest.strip_prefix(kind))?;
    let modern = format!("texture{}", rest.trim_end_matches("EXT").trim_end_matches("ARB"));
    SAMPLING_FUNCTIONS.split(' ').any(|own| own == modern).then_some(modern)
}

/// Parts the user's names from the target version's: `prefix` goes before each that both have.
pub fn modernize(module: &Module, edits: &mut Edits, version: Version, prefix: &str) {
    let (semantics, names) = (&module.semantics, &module.stream.names);
    let functions: AHashSet<_> = module.functions().map(|function| function.name).collect();
    let is_declared = |name| {
        functions.contains(&name)
            || module.variables().any(|variable| variable.name == name)
            || semantics.types.structs.iter().any(|own| own.name == Some(name))
    };
    let mut renamed = AHashSet::new();
    for (word, text) in module.words() {
        if let Some(modern) = modern_sampling(text).filter(|_| !is_declared(word)) {
            edits.rename(word, modern);
        }
    }
    let lists =
        [(RESERVED_BY_330, version.number < 300), (RESERVED_BY_460, version.number < 400), (SAMPLING_FUNCTIONS, true)];
    let reserved = lists.iter().filter(|(_, applies)| *applies).flat_map(|(list, _)| list.split(' '));
    for word in reserved.filter(|word| module.mentions(word)).filter_map(|word| names.get(word)) {
        if is_declared(word) {
            edits.rename(word, format!("{prefix}{}", names.text(word)));
            renamed.insert(word);
        }
    }

    // On Mesa, one overload of the user's hides all of a built-in function's, and GLSL ES forbids overloading those.
    // Where the tree misses a use, only the driver can tell which is meant.
    let is_overload = |name| !builtins::function(names.text(name)).is_empty() && !module.is_unread(name);
    let overloads: AHashSet<_> = functions.iter().copied().filter(|&name| is_overload(name)).collect();
    for function in module.functions().filter(|function| overloads.contains(&function.name)) {
        function
            .heads
            .iter()
            .for_each(|head| edits.respell(head.token, format!("{prefix}{}", names.text(function.name))));
    }
    if overloads.is_empty() && renamed.is_empty() {
        return;
    }
    for (name, referent, call) in module.calls().filter(|(name, ..)| overloads.contains(name) || renamed.contains(name))
    {
        let (token, text) = (module.tree.expression(call).start as usize, names.text(name));
        match referent {
            Referent::BuiltIn => edits.respell(token, modern_sampling(text).unwrap_or(text.into())),
            _ => edits.respell(token, format!("{prefix}{text}")),
        }
    }
}
