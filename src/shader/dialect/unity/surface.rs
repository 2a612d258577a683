//! A surface shader. `glsl/unity/surface.hlsl` has its stages, and gets what differs between shaders as macros.

use super::pragmas::Pragma;
use super::program::{Builder, Outcome, ProgramText};
use crate::diagnostic::Diagnostic;
use crate::shader::hlsl::{EntryPoint, Translator, Type};
use crate::shader::raster::{Blend, BlendFactor, BlendOperation, RasterState};

/// The options after the lighting model's name.
struct Options<'a>(&'a Pragma);

impl Options<'_> {
    /// What follows the colon, or nothing if the option has none.
    fn get(&self, name: &str) -> Option<&str> {
        let mut options = self.0.words.iter().skip(3).map(|word| word.split_once(':').unwrap_or((word, "")));
        options.find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    fn function(&self, name: &str) -> Option<EntryPoint> {
        self.get(name).map(|function| self.0.entry_point(function))
    }
}

fn wrong_signature(entry: &EntryPoint, form: &str) -> Diagnostic {
    let error = Diagnostic::error(format!("`{}` has the wrong signature", entry.name)).at(entry.place.clone());
    error.help(format!("write it as `{}`", form.replace("{}", &entry.name)))
}

/// The macros that fill `Input`, whose members ask for values by their names.
fn input_macros(translator: &Translator, input: Type, is_property: &dyn Fn(&str) -> bool) -> [String; 3] {
    let [mut tilings, mut vertex, mut fragment] =
        ["NDOTL_TILINGS", "NDOTL_FILL_VERTEX", "NDOTL_FILL_FRAGMENT"].map(String::from);
    for (name, semantic) in translator.member_names(input) {
        let texture = ["uv", "uv2", "uv3", "uv4"]
            .iter()
            .find_map(|set| name.strip_prefix(set).filter(|own| own.starts_with('_') || is_property(own)));
        match (texture, semantic.map(str::to_uppercase).as_deref(), name) {
            (Some(texture), ..) if is_property(&format!("{texture}_ST")) => {
                tilings += &format!(" float4 {texture}_ST;");
                vertex += &format!(" NDOTL_SET({name}, float4(TRANSFORM_TEX(ndotl_mesh.texcoord, {texture}), 0, 0))");
            }
            (Some(_), ..) => vertex += &format!(" NDOTL_SET({name}, ndotl_mesh.texcoord)"),
            (_, Some("COLOR" | "COLOR0"), _) => vertex += &format!(" NDOTL_SET({name}, ndotl_mesh.color)"),
            (_, Some("VFACE"), _) => fragment += &format!(" NDOTL_SET({name}, ndotl_facing)"),
            (_, Some("SV_ISFRONTFACE"), _) => fragment += &format!(" NDOTL_SET({name}, ndotl_facing > 0)"),
            (.., "screenPos") => vertex += " NDOTL_SET(screenPos, ComputeScreenPos(ndotl_out.position))",
            (.., "worldPos" | "viewDir" | "worldNormal" | "worldRefl") => {
                fragment += &format!(" NDOTL_SET({name}, float4(ndotl_{name}, 1))")
            }
            _ => {}
        }
    }
    [tilings, vertex, fragment]
}

fn lighting_macros(translator: &Translator, lighting: &EntryPoint, output: Type) -> Result<Vec<String>, Diagnostic> {
    if !translator.has_function(&lighting.name) {
        let error = Diagnostic::error(format!("the lighting function `{}` is not found", lighting.name));
        return Err(error
            .at(lighting.place.clone())
            .help("Lambert, BlinnPhong, Standard and StandardSpecular are built in"));
    }
    let (types, name) = (translator.parameter_types(lighting)?, &lighting.name);
    if let Some(own) = types.first().filter(|own| **own != output) {
        let (wanted, given) = (translator.describe(*own), translator.describe(output));
        let error =
            Diagnostic::error(format!("`{name}` takes a `{wanted}`, and the surface function fills a `{given}`"));
        return Err(error.at(lighting.place.clone()));
    }
    let takes_gi = types.last().is_some_and(|last| translator.describe(*last) == "UnityGI");
    let arguments = match (types.len(), takes_gi) {
        (2, true) => "ndotl_gi",
        (3, true) => "ndotl_view_direction, ndotl_gi",
        (3, false) => "ndotl_gi.light.dir, ndotl_data.atten",
        (4, false) => "ndotl_gi.light.dir, ndotl_view_direction, ndotl_data.atten",
        _ => {
            return Err(wrong_signature(
                lighting,
                "half4 {}(SurfaceOutput s, half3 lightDir, half3 viewDir, half atten)",
            ));
        }
    };
    let mut macros = vec![format!("NDOTL_LIGHTING {name}(ndotl_output, {arguments})")];
    macros.extend(takes_gi.then(|| "NDOTL_TAKES_GI".into()));
    macros.extend((takes_gi && translator.has_function(&format!("{name}_GI"))).then(|| format!("NDOTL_GI {name}_GI")));
    Ok(macros)
}

fn macros(
    translator: &mut Translator,
    options: &Options,
    is_property: &dyn Fn(&str) -> bool,
) -> Result<Vec<String>, Diagnostic> {
    let Options(pragma) = options;
    let [_, surface, model, ..] = pragma.words.as_slice() else {
        let error = Diagnostic::error("this names no surface function and lighting model").at(pragma.place.clone());
        return Err(error.help("write `#pragma surface surf Lambert`"));
    };
    let (surface, lighting) =
        (pragma.entry_point(surface), EntryPoint { name: format!("Lighting{model}"), ..pragma.entry_point(model) });
    let (input, output) = match translator.parameter_types(&surface)?[..] {
        [input, output] if input.structure().and(output.structure()).is_some() => (input, output),
        _ => return Err(wrong_signature(&surface, "void {}(Input IN, inout SurfaceOutput o)")),
    };
    let mut macros = lighting_macros(translator, &lighting, output)?;
    macros.extend(input_macros(translator, input, is_property));
    macros.push(format!("NDOTL_SURFACE {}", surface.name));
    macros.extend(
        [("INPUT", input), ("OUTPUT", output)].map(|(name, ty)| format!("NDOTL_{name} {}", translator.describe(ty))),
    );
    macros.extend(translator.member_names(output).iter().map(|(name, _)| format!("NDOTL_HAS_{name}")));
    let writes_normal = translator.writes_member(&surface, output, "Normal")?;
    macros.extend(writes_normal.then(|| "NDOTL_WRITES_NORMAL".into()));
    if let Some(vertex) = options.function("vertex") {
        let (mesh, more) = match translator.parameter_types(&vertex)?[..] {
            [mesh] => (mesh, ""),
            [mesh, own] if own == input => (mesh, ", ndotl_out.custom"),
            _ => return Err(wrong_signature(&vertex, "void {}(inout appdata_full v, out Input o)")),
        };
        let is_shared = |name: &&str| {
            ["vertex", "normal", "texcoord", "color"].contains(name) || *name == "tangent" && writes_normal
        };
        let copies = translator.member_names(mesh).into_iter().map(|own| own.0).filter(is_shared);
        let copies =
            String::from_iter(copies.map(|name| format!(" ndotl_assign(ndotl_mesh.{name}, ndotl_own.{name});")));
        macros.push(format!("NDOTL_MESH {}", translator.describe(mesh)));
        macros.push(format!("NDOTL_MOVE_VERTEX {}(ndotl_own{more});{copies}", vertex.name));
    }
    if let Some(last) = options.function("finalcolor") {
        if !matches!(translator.parameter_types(&last)?[..], [a, b, color] if (a, b, color) == (input, output, Type::floats(4)))
        {
            return Err(wrong_signature(&last, "void {}(Input IN, SurfaceOutput o, inout fixed4 color)"));
        }
        macros.push(format!("NDOTL_FINAL_COLOR {}", last.name));
    }
    Ok(macros)
}

impl Builder<'_> {
    /// Adds the base pass, and the pass for each further light.
    pub fn surface_passes(&mut self, text: &ProgramText, pragma: &Pragma, mut raster: RasterState) -> Outcome {
        use BlendFactor::{One, OneMinusSourceAlpha, SourceAlpha};
        let (options, mut text) = (Options(pragma), ProgramText { before: "surface-head.hlsl", ..text.clone() });
        let syntax = self.read(&text.with_macros("UNITY_PASS_FORWARDBASE DIRECTIONAL USING_DIRECTIONAL_LIGHT"))?;
        let names: ahash::AHashSet<_> = self.properties.list.iter().map(|own| own.parameter.name.clone()).collect();
        let own = self.inspect(&syntax, |translator| macros(translator, &options, &|name| names.contains(name)))?;
        text.macros.extend(own);
        text.after = Some("surface.hlsl");
        if options.get("tessellate").is_some() {
            let warning =
                Diagnostic::warning("ndotl does not support tessellation").at(pragma.place.clone().at("tessellate"));
            self.warnings.push(warning.help("the mesh is drawn as it is"));
        }
        text.macros.extend(
            options.get("alphatest").filter(|own| names.contains(*own)).map(|own| format!("NDOTL_CUTOFF {own}")),
        );
        text.macros.extend(
            ["noambient", "noshadow"].iter().filter(|own| options.get(own).is_some()).map(|own| format!("NDOTL_{own}")),
        );
        let is_physical = pragma.words[2].starts_with("Standard");
        let factors = match (options.get("alpha"), options.get("decal")) {
            (Some("premul"), _) => Some([One, OneMinusSourceAlpha]),
            (Some("" | "auto"), _) if is_physical => Some([One, OneMinusSourceAlpha]),
            (Some(_), _) | (_, Some("blend")) => Some([SourceAlpha, OneMinusSourceAlpha]),
            (_, Some("add")) => Some([One, One]),
            _ => None,
        };
        let blend = |factors| Some(Blend::new(factors, BlendOperation::Add));
        if let Some(factors) = factors {
            raster = RasterState { blend: blend(factors), writes_depth: false, ..raster };
            text = text.with_macros(if factors == [One, OneMinusSourceAlpha] {
                "_ALPHAPREMULTIPLY_ON"
            } else {
                "_ALPHABLEND_ON"
            });
        } else if options.get("keepalpha").is_none() {
            text = text.with_macros("NDOTL_OPAQUE");
        }
        let entries = ["ndotl_vertex", "ndotl_fragment"].map(|name| pragma.entry_point(name));
        let added =
            RasterState { blend: blend([factors.map_or(One, |own| own[0]), One]), writes_depth: false, ..raster };
        let mut built = self.base_pass(&text.with_macros("UNITY_PASS_FORWARDBASE"), &entries, raster);
        if built.is_ok() && options.get("noforwardadd").is_none() {
            built = self.light_passes(&text, &entries, added);
        }
        // The user's own code has been checked, so what is left is a misfit between that and the stages around it.
        let is_library =
            |error: &Diagnostic| error.place.as_ref().is_none_or(|place| place.path.ends_with("surface.hlsl"));
        let moved = |error: Diagnostic| if is_library(&error) { error.at(pragma.place.clone()) } else { error };
        built.map_err(|errors| errors.into_iter().map(moved).collect())
    }
}
