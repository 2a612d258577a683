//! An export as a module for three.js. `material.js` is the part that is the same for every model.

use std::fmt::Write;

use base64::Engine;
use serde_json::json;

use super::options::Options;
use super::program::Export;
use super::text;
use super::uniforms::{Uniform, Value, literal};
use crate::mesh::{Sides, Wrap};
use crate::shader::interface::material::MaterialUniform;
use crate::shader::interface::samplers::{Filter, Sampling};

/// What a module holds of the scene, beside the values of the model's parameters.
pub struct Scene<'a> {
    /// There is at least one.
    pub materials: Vec<Material<'a>>,
    /// The images of the model's own samplers.
    pub samplers: Vec<(String, Input)>,
    pub textures: Vec<Texture>,
    /// A geometry that has none is white.
    pub takes_vertex_colors: bool,
    /// Whether three.js will load the mesh with V counted from the top.
    pub flips_v: bool,
}

pub struct Material<'a> {
    pub name: &'a str,
    pub sides: Sides,
    pub blends: bool,
    pub writes_depth: bool,
    pub inputs: Vec<(MaterialUniform, Input)>,
}

pub enum Input {
    Numbers(Vec<f64>),
    /// By its index.
    Texture(usize),
    /// Each material's own map.
    Map(MaterialUniform),
}

pub struct Texture {
    pub png: Vec<u8>,
    /// Whether it is decoded as it is read.
    pub is_srgb: bool,
    pub sampling: Sampling,
}

/// As a template literal.
fn quoted(text: &str) -> String {
    format!("`{}`", text.replace('\\', "\\\\").replace('`', "\\`").replace("${", "\\${"))
}

fn texture(Texture { png, is_srgb, sampling }: &Texture) -> String {
    let [across, up] = [sampling.wrap, sampling.wrap_v.unwrap_or(sampling.wrap)].map(|wrap| match wrap {
        Wrap::Repeat => "Repeat",
        Wrap::Clamp => "ClampToEdge",
        Wrap::Mirror => "MirroredRepeat",
    });
    let mut fields = format!("wrapS: THREE.{across}Wrapping, wrapT: THREE.{up}Wrapping");
    let more = [
        (*is_srgb, ", colorSpace: THREE.SRGBColorSpace"),
        (sampling.flip, ", flipY: false"),
        (sampling.filter == Filter::Nearest, ", minFilter: THREE.NearestFilter, magFilter: THREE.NearestFilter"),
    ];
    fields.extend(more.into_iter().filter(|(is_on, _)| *is_on).map(|(_, field)| field));
    format!("  load({{ {fields} }}, 'data:image/png;base64,{}'),\n", base64::prelude::BASE64_STANDARD.encode(png))
}

impl Scene<'_> {
    /// A line of an object's literal, if the uniform has its value from `material`, or from none.
    fn entry(&self, Uniform { name, value }: &Uniform, material: Option<&Material>) -> Option<String> {
        let of_material = |wanted| material?.inputs.iter().find(|(own, _)| *own == wanted).map(|(_, input)| input);
        let (input, shape) = match value {
            Value::Literal(text) => return material.is_none().then(|| format!("{name}: {text},")),
            Value::Material(own, shape) => (of_material(*own)?, *shape),
            Value::Image(sampler) => match &self.samplers.iter().find(|(own, _)| own == sampler)?.1 {
                Input::Map(own) => (of_material(*own)?, None),
                own => (Some(own).filter(|_| material.is_none())?, None),
            },
        };
        match input {
            Input::Numbers(numbers) => Some(format!("{name}: {},", literal(shape?, numbers))),
            Input::Texture(index) => Some(format!("{name}: textures[{index}],")),
            Input::Map(_) => None,
        }
    }

    fn write(&self, out: &mut String, export: &Export, options: &Options) -> std::fmt::Result {
        let entries = |material, indent: &str| {
            let entries = export.uniforms.iter().filter_map(|uniform| self.entry(uniform, material));
            String::from_iter(entries.map(|entry| format!("{indent}{entry}\n")))
        };
        let space = if options.variant.linear { "linear" } else { "sRGB, as the model shades in gamma space" };
        writeln!(out, "// Colours are {space}.\nconst parameters = () => ({{\n{}}});\n", entries(None, "  "))?;
        writeln!(out, "const materials = [")?;
        for material @ Material { name, sides, blends, writes_depth, .. } in &self.materials {
            let side = if *sides == Sides::Front { "Front" } else { "Double" };
            writeln!(out, "  {{\n    name: {},\n    side: THREE.{side}Side,", json!(name))?;
            writeln!(out, "    transparent: {blends},\n    depthWrite: {writes_depth},")?;
            writeln!(out, "    uniforms: () => ({{\n{}    }}),\n  }},", entries(Some(material), "      "))?;
        }
        writeln!(out, "];\n\nconst settings = {{\n  glslVersion: THREE.GLSL3,")?;
        writeln!(out, "  vertexColors: {},\n  toneMapped: {},", self.takes_vertex_colors, options.variant.linear)?;
        writeln!(out, "  defines: {{ FLIP_V: {} }},\n}};", self.flips_v)?;
        for (name, text) in ["vertex", "fragment"].iter().zip(&export.texts) {
            write!(out, "\nexport const {name}Shader = /* glsl */ {};\n", quoted(text))?;
        }
        if !self.textures.is_empty() {
            writeln!(out, "\n// The import waits for the images, so that the first frame has them.")?;
            writeln!(
                out,
                "const load = async (own, url) => Object.assign(await new THREE.TextureLoader().loadAsync(url), own);"
            )?;
            writeln!(
                out,
                "const textures = await Promise.all([\n{}]);",
                String::from_iter(self.textures.iter().map(texture))
            )?;
        }
        Ok(())
    }

    /// The module's text.
    pub fn module(&self, export: &Export, options: &Options) -> String {
        let mut own = String::new();
        self.write(&mut own, export, options).expect("a string takes any text");
        let text = include_str!("material.js").replace("@SCENE@\n", &own);
        text::sealed(text.lines().map(str::to_owned).collect(), options)
    }
}
