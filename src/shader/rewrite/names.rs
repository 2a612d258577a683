//! Renames what means something else in the target version, or to the host.

use ahash::AHashSet;

use super::version::Version;
use crate::shader::syntax::builtins;
use crate::shader::syntax::edits::Edits;
use crate::shader::syntax::module::{Module, Parsed};
use crate::shader::syntax::semantics::Referent;
use crate::shader::variant::Stage;

/// Put before a name of the user's that the driver would take for something else.
pub const OWN: &str = "ndotl_own_";

/// Words that are free before version 330 or 300 es, or in some version before those.
const RESERVED_BY_330: &str = "uint uvec2 uvec3 uvec4 flat smooth noperspective centroid invariant layout case common \
    partition active filter superp row_major";

/// Words that are free before version 400.
const RESERVED_BY_460: &str =
    "sample patch subroutine precise buffer shared coherent restrict readonly writeonly resource";

/// What old texture functions become. A variable of such a name would hide the function.
const SAMPLING_FUNCTIONS: &str = "texture textureProj textureLod textureProjLod textureGrad textureProjGrad";

/// The names that `legacy.glsl` stands in for, without the `gl_`.
const LEGACY_NAMES: &str = "Vertex Normal MultiTexCoord0 Color FrontColor BackColor TexCoord ModelViewMatrix ProjectionMatrix \
    ModelViewProjectionMatrix NormalMatrix";

/// A name or a driver's message, as the user would know it.
pub fn user_spelling(text: &str) -> String {
    if !text.contains("ndotl_") {
        return text.to_owned();
    }
    let words = LEGACY_NAMES.split(' ').chain(["FragColor", "FragData", "FragCoord"]);
    let text = text.replace(OWN, "").replace("ndotl_main", "main").replace("ndotl_watch(int, ", "watch(");
    words.fold(text, |text, word| text.replace(&format!("ndotl_{word}"), &format!("gl_{word}")))
}

pub fn rename(module: &Module, edits: &mut Edits, word: &str, new: impl Into<String>) {
    if let Some(word) = module.stream.names.get(word) {
        edits.rename(word, new);
    }
}

/// Whether the text has one of old GLSL's built-in names, and so needs `legacy.glsl`.
pub fn needs_stand_ins(parsed: &Parsed) -> bool {
    let is_legacy =
        |name: &str| name.strip_prefix("gl_").is_some_and(|rest| LEGACY_NAMES.split(' ').any(|own| own == rest));
    parsed.stream.names.iter().any(|(word, text)| (text == "ftransform" || is_legacy(text)) && parsed.mentions(word))
}

/// Gives old GLSL's built-in variables the names of the stage files' stand-ins.
pub fn use_stand_ins(module: &Module, edits: &mut Edits) {
    for name in LEGACY_NAMES.split(' ').chain(["FragColor", "FragData"]) {
        rename(module, edits, &format!("gl_{name}"), format!("ndotl_{name}"));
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
