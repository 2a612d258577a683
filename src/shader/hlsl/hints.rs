//! Errors for names that mean nothing, with hints for a learner's usual slips.

use super::translator::{Global, Translator};
use super::types::Element;
use crate::diagnostic::{Diagnostic, nearest};
use crate::shader::source::library;
use crate::shader::syntax::types::Numeric;

/// GLSL's names, and HLSL's for the same.
const HABITS: [(&str, &str); 9] = [
    ("mix", "lerp"),
    ("fract", "frac"),
    ("mod", "fmod"),
    ("texture", "tex2D"),
    ("texture2D", "tex2D"),
    ("textureCube", "texCUBE"),
    ("inversesqrt", "rsqrt"),
    ("dFdx", "ddx"),
    ("dFdy", "ddy"),
];

/// The includes that users name, the smaller ones first.
const INCLUDES: [(&str, &str); 7] = [
    ("UnityCG.cginc", "UnityCG.cginc"),
    ("Lighting.cginc", "Lighting.cginc"),
    ("AutoLight.cginc", "AutoLight.cginc"),
    ("UnityPBSLighting.cginc", "UnityPBSLighting.cginc"),
    ("urp-core.hlsl", "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Core.hlsl"),
    ("urp-shadows.hlsl", "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Shadows.hlsl"),
    ("urp-lighting.hlsl", "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"),
];

/// The include that declares a name at the start of one of its lines.
fn include_with(name: &str) -> Option<&'static str> {
    let declares = |line: &str| {
        let words = line.split(['(', '=', '{', ';']).next().unwrap_or_default().split_whitespace();
        let is_macro = line.starts_with("#define");
        !line.starts_with([' ', '/']) && words.skip(1).take(if is_macro { 1 } else { 4 }).any(|word| word == name)
    };
    let has =
        |file: &str| library::embedded(format!("unity/{file}").as_ref()).is_some_and(|text| text.lines().any(declares));
    INCLUDES.iter().find(|(file, _)| has(file)).map(|(_, include)| *include)
}

impl Translator<'_> {
    pub(super) fn undeclared(&self, token: usize) -> Diagnostic {
        let (name, symbol, names) = (self.text(token), self.symbol(token), &self.syntax.stream.names);
        let error = self.error_at(token, format!("undeclared identifier `{name}`"));
        let locals = self.locals.iter().flat_map(|scope| scope.keys());
        let known = locals.chain(self.globals.keys()).chain(self.overloads.keys()).map(|&own| names.text(own));
        let mut known = Vec::from_iter(known.filter(|own| !own.starts_with("ndotl_") && *own != name));
        known.extend(Self::intrinsic_names().map(|own| -> &str { own }));
        known.sort_unstable();
        let is_later = self.globals.get(&symbol).is_some_and(|own| own[0].0 > token)
            || self.overloads.get(&symbol).is_some_and(|own| self.functions[own[0]].declared > token);
        let help = if let Some(ty) = (self.fed_type)(name) {
            format!("a property must be declared in the program too: `{} {name};`", self.describe(ty))
        } else if is_later {
            "it is declared further down: move it above its first use".into()
        } else if let Some((_, own)) = HABITS.iter().find(|(glsl, _)| *glsl == name) {
            format!("that is GLSL: HLSL has `{own}`")
        } else if let Some(numeric) = Numeric::named(name).filter(|_| Element::named(name).is_none()) {
            format!("that is GLSL: HLSL has `{}`", self.describe(numeric.into()))
        } else if let Some(include) = include_with(name) {
            format!("it comes with #include \"{include}\"")
        } else if let Some(near) = nearest(name, known) {
            format!("did you mean `{near}`?")
        } else if name.to_lowercase().starts_with("unity") {
            "ndotl has its own copies of Unity's includes, and they may lack this name".into()
        } else {
            return error;
        };
        error.help(help)
    }

    pub(super) fn unknown_type(&self, token: usize) -> Diagnostic {
        let (name, names) = (self.text(token), &self.syntax.stream.names);
        let error = Diagnostic { message: format!("unrecognized type `{name}`"), ..self.undeclared(token) };
        let own =
            self.globals.iter().filter(|(_, own)| matches!(own[0].1, Global::Type(_))).map(|(own, _)| names.text(*own));
        let mut types = Vec::from_iter(
            own.chain("float float2 float3 float4 half half3 half4 fixed fixed3 fixed4 sampler2D".split(' ')),
        );
        types.sort_unstable();
        match nearest(name, types) {
            _ if name.contains("Buffer") || name.starts_with("RW") => error.help("ndotl supplies no buffers"),
            Some(near) if error.help.as_ref().is_none_or(|help| help.starts_with("did")) => {
                error.help(format!("did you mean `{near}`?"))
            }
            _ => error,
        }
    }
}
