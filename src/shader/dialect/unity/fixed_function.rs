//! A pass with no program. `glsl/unity/fixed-function.hlsl` has its stages, and gets the pass's commands as macros.

use std::collections::BTreeSet;
use std::iter::Peekable;
use std::slice;

use super::properties::Properties;
use super::tree::{Command, Operand};
use crate::diagnostic::Diagnostic;
use crate::shader::hlsl::{Element, Type};

/// As many as OpenGL's fixed functions had.
const MOST_TEXTURES: usize = 8;

const MATERIAL_COLORS: [&str; 5] = ["diffuse", "ambient", "specular", "emission", "shininess"];

const DEFAULTS: [&str; 8] = [
    "Lighting 0",
    "SeparateSpecular 0",
    "color (float4)1",
    "diffuse (float4)1",
    "ambient (float4)0",
    "specular (float4)0",
    "emission (float4)0",
    "shininess (float4)0.1",
];

const ALPHA_TESTS: [(&str, &str); 6] =
    [("greater", ">"), ("gequal", ">="), ("less", "<"), ("lequal", "<="), ("equal", "=="), ("notequal", "!=")];

type Words<'a> = Peekable<slice::Iter<'a, Operand>>;

struct Writer<'a> {
    properties: &'a Properties<'a>,
    command: &'a Command,
    /// The HLSL that declares each property in use.
    declarations: BTreeSet<String>,
}

fn take_if(words: &mut Words, wanted: &str) -> bool {
    words.next_if(|own| matches!(own, Operand::Word(word) if word == wanted)).is_some()
}

fn first_word(command: &Command) -> String {
    if let Some(Operand::Word(word)) = command.operands.first() { word.to_lowercase() } else { String::new() }
}

impl Writer<'_> {
    fn error(&self, wanted: &str) -> Diagnostic {
        Diagnostic::error(format!("this `{}` lacks {wanted}", self.command.name)).at(self.command.place.clone())
    }

    /// As a `float4`. A property that the shader does not have is 0.
    fn value(&mut self, operand: Option<&Operand>) -> Result<String, Diagnostic> {
        let number = |word: &str| word.parse::<f32>().ok().filter(|number| number.is_finite());
        Ok(match operand {
            Some(Operand::Property(name)) if self.properties.fed_type(name).and_then(Type::numeric).is_some() => {
                self.declarations.insert(format!("float4 {name};"));
                name.clone()
            }
            Some(Operand::Property(_)) => "(float4)0".into(),
            Some(Operand::Numbers(numbers)) if (3..=4).contains(&numbers.len()) => {
                format!(
                    "float4({:?}, {:?}, {:?}, {:?})",
                    numbers[0],
                    numbers[1],
                    numbers[2],
                    numbers.get(3).unwrap_or(&1.0)
                )
            }
            Some(Operand::Word(word)) if number(word).is_some() => format!("(float4){word}"),
            _ => return Err(self.error("a value such as `(1, 1, 1, 1)` or `[_Color]`")),
        })
    }

    fn source(&self, words: &mut Words) -> Result<String, Diagnostic> {
        let is_inverted = take_if(words, "one") && take_if(words, "-");
        let name = ["texture", "previous", "primary", "constant"].into_iter().find(|name| take_if(words, name));
        let name = name.ok_or_else(|| self.error("`texture`, `previous`, `primary` or `constant` in its `combine`"))?;
        let (start, end) = (if is_inverted { "1 - " } else { "" }, if take_if(words, "alpha") { ".aaaa" } else { "" });
        Ok(format!("({start}ndotl_{name}{end})"))
    }

    fn combination(&self, words: &mut Words) -> Result<String, Diagnostic> {
        let mut text = self.source(words)?;
        if take_if(words, "lerp") {
            let (_, share, _) = (take_if(words, "("), self.source(words)?, take_if(words, ")"));
            text = format!("lerp({}, {text}, {share}.a)", self.source(words)?);
        }
        while let Some(operator) = ["*", "+", "-"].into_iter().find(|operator| take_if(words, operator)) {
            let bias = if operator == "+" && take_if(words, "-") { " - 0.5" } else { "" };
            text = format!("({text} {operator} {}{bias})", self.source(words)?);
        }
        let factor = [("double", 2), ("quad", 4)].into_iter().find(|(name, _)| take_if(words, name));
        Ok(format!("{text} * {}", factor.map_or(1, |(_, factor)| factor)))
    }

    /// The statements of one `SetTexture`.
    fn texture_stage(&mut self) -> Result<String, Diagnostic> {
        let Some(Operand::Property(name)) = self.command.operands.first() else {
            return Err(self.error("a `[_Texture]`"));
        };
        let mut text = String::from("ndotl_texture = 1;");
        if self.properties.fed_type(name) == Some(Element::Texture2D.into()) {
            self.declarations.insert(format!("sampler2D {name}; float4 {name}_ST;"));
            text = format!("ndotl_texture = tex2D({name}, TRANSFORM_TEX(ndotl_uv, {name}));");
        } else if self.properties.fed_type(name) == Some(Element::Cube.into()) {
            self.declarations.insert(format!("samplerCUBE {name};"));
            text = format!("ndotl_texture = texCUBE({name}, ndotl_in.reflected);");
        }
        let (mut words, mut color, mut alpha) =
            (self.command.settings.iter().peekable(), "ndotl_texture * ndotl_previous".to_owned(), None);
        while words.peek().is_some() {
            if take_if(&mut words, "constantcolor") {
                text += &format!(" ndotl_constant = {};", self.value(words.next())?);
            } else if take_if(&mut words, "combine") {
                color = self.combination(&mut words)?;
                alpha = take_if(&mut words, ",").then(|| self.combination(&mut words)).transpose()?;
            } else if !take_if(&mut words, "matrix") || words.next().is_none() {
                return Err(self.error("a `}` after its `combine` and `constantColor`"));
            }
        }
        let alpha = alpha.as_ref().unwrap_or(&color);
        Ok(format!(" {text} ndotl_previous = saturate(float4(({color}).rgb, ({alpha}).a));"))
    }
}

/// Each is what follows a `#define`. Of two for one name, the later counts.
pub fn macros(commands: &[Command], properties: &Properties) -> Result<Vec<String>, Diagnostic> {
    let mut macros = Vec::from(DEFAULTS.map(|own| format!("NDOTL_{own}")));
    let (mut stages, mut declarations) = (Vec::new(), BTreeSet::new());
    for command in commands {
        let (mut writer, word) = (Writer { properties, command, declarations }, first_word(command));
        match command.name {
            "Color" => macros.push(format!("NDOTL_color {}", writer.value(command.settings.first())?)),
            "Lighting" | "SeparateSpecular" => {
                macros.push(format!("NDOTL_{} {}", command.name, u8::from(word == "on")))
            }
            "ColorMaterial" => {
                let names: &[_] = if word == "emission" { &["emission"] } else { &["ambient", "diffuse"] };
                macros.extend(names.iter().map(|name| format!("NDOTL_{name} ndotl_mesh.color")));
            }
            "Material" => {
                let mut words = command.settings.iter().peekable();
                while words.peek().is_some() {
                    let name = MATERIAL_COLORS.into_iter().find(|name| take_if(&mut words, name));
                    let name = name.ok_or_else(|| writer.error("Diffuse, Ambient, Specular, Emission or Shininess"))?;
                    macros.push(format!("NDOTL_{name} {}", writer.value(words.next())?));
                }
            }
            "AlphaTest" => macros.push(match ALPHA_TESTS.iter().find(|(name, _)| *name == word) {
                Some((_, test)) => format!("NDOTL_KEEPS(a) (a {test} ({}).x)", writer.value(command.operands.get(1))?),
                None => format!("NDOTL_KEEPS(a) {}", word != "never"),
            }),
            "SetTexture" if stages.len() == MOST_TEXTURES => {
                let error =
                    Diagnostic::error(format!("the pass passes the limit of {MOST_TEXTURES} `SetTexture` commands"));
                return Err(error.at(command.place.clone()));
            }
            "SetTexture" => stages.push(writer.texture_stage()?),
            _ => {}
        }
        declarations = writer.declarations;
    }
    macros.push(format!("NDOTL_DECLARATIONS {}", String::from_iter(declarations)));
    macros.push(format!("NDOTL_TEXTURE_STAGES{}", stages.concat()));
    Ok(macros)
}

/// Unity's `AlphaTest` does nothing in a pass that has a program.
pub fn ignored_alpha_test(commands: &[Command]) -> Option<Diagnostic> {
    let test = commands.iter().rfind(|own| own.name == "AlphaTest").filter(|own| first_word(own) != "off")?;
    let warning = Diagnostic::warning("`AlphaTest` does nothing in a pass with a program").at(test.place.clone());
    Some(warning.help("call clip() in the program"))
}
