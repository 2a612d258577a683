//! Makes parameters of a shader's `Properties`.

use ahash::AHashMap;

use super::tree::PropertySyntax;
use super::{images, mesh_materials, state};
use crate::diagnostic::{Diagnostic, Place};
use crate::shader::hlsl::{self, Element};
use crate::shader::interface::parameters::{Parameter, Range, Scalar, Type};
use crate::shader::read::Request;
use crate::shader::syntax::types::BaseType;

pub struct Property {
    pub parameter: Parameter,
    pub place: Place,
    /// The keyword that each of its values turns on.
    keywords: Vec<(f64, String)>,
}

pub struct Properties<'a> {
    pub list: Vec<Property>,
    indices: AHashMap<String, usize>,
    request: &'a Request,
    /// Those that have decided a keyword or a pass's state.
    pub switches: Vec<String>,
}

impl Property {
    fn is_cube(&self) -> bool {
        self.parameter.image.and_then(|image| image.stand_in).is_some_and(|own| own.is_cube())
    }

    fn new(syntax: &PropertySyntax) -> Result<Self, Diagnostic> {
        let PropertySyntax { name, label, place, .. } = syntax;
        let error = |message: String| Diagnostic::error(message).at(place.clone());
        let attribute = |wanted: &str| {
            syntax
                .attributes
                .iter()
                .find(|(own, _)| own.trim_start_matches("Material").eq_ignore_ascii_case(wanted))
                .map(|own| &own.1)
        };
        let (kind, counts) = match syntax.kind.as_str() {
            "float" | "range" | "int" if attribute("IntRange").is_none() => (Type::Vector(Scalar::Float, 1), 1..=1),
            "float" | "range" | "int" | "integer" => (Type::Vector(Scalar::Int, 1), 1..=1),
            "color" | "vector" => (Type::Vector(Scalar::Float, 4), 3..=4),
            "2d" | "rect" | "any" | "cube" => (Type::Sampler2D, 0..=0),
            "cubearray" | "3d" | "2darray" => (Type::Other, 0..=0),
            other => {
                let help = "there are Float, Range(min, max), Int, Color, Vector, 2D and Cube";
                return Err(error(format!("`{other}` is no type of a property")).help(help));
            }
        };
        if !counts.contains(&syntax.numbers.len()) && (kind.count(), syntax.numbers.len()) != (4, 2) {
            let form = ["\"white\" {}", "1", "", "", "(1, 1, 1, 1)"][*counts.end()];
            return Err(error(format!("the default of `{name}` does not suit its type"))
                .help(format!("write it as `= {form}`")));
        }
        let mut default = syntax.numbers.clone();
        default.extend([0.0, 0.0, 0.0, 1.0].iter().take(*counts.end()).skip(default.len()));
        let mut parameter = Parameter {
            label: label.trim().to_owned(),
            is_color: syntax.kind == "color",
            is_gamma: attribute("Gamma").is_some(),
            image: (kind == Type::Sampler2D).then(|| match syntax.kind.as_str() {
                "cube" => images::cube(name),
                _ => images::flat(name, &syntax.image, |own| attribute(own).is_some()),
            }),
            ..Parameter::plain(name, kind, default)
        };
        if let [a, b] = syntax.range[..] {
            let is_logarithmic = attribute("PowerSlider").is_some() && a.min(b) > 0.0;
            parameter.range = Some(Range { low: a.min(b), high: a.max(b), is_logarithmic });
        }
        let (prefix, mut keywords) = (name.to_uppercase(), Vec::new());
        if let [value] = parameter.default[..] {
            let named =
                |arguments: &Vec<String>, suffix| arguments.first().cloned().unwrap_or(format!("{prefix}_{suffix}"));
            keywords.extend(attribute("Toggle").map(|arguments| (1.0, named(arguments, "ON"))));
            keywords.extend(attribute("ToggleOff").map(|arguments| (0.0, named(arguments, "OFF"))));
            if !keywords.is_empty() || attribute("ToggleUI").is_some() {
                (parameter.kind, parameter.default) = (Type::Vector(Scalar::Bool, 1), vec![f64::from(value != 0.0)]);
            } else if let Some(names) = attribute("KeywordEnum") {
                parameter.choices = (0..).map(f64::from).zip(names.iter().cloned()).collect();
                let keyword = |(value, own): &(f64, String)| {
                    (*value, format!("{prefix}_{}", own.to_uppercase().replace(' ', "_")))
                };
                keywords.extend(parameter.choices.iter().map(keyword));
            } else if let Some(arguments) = attribute("Enum") {
                let pair = |pair: &[String]| Some((pair.get(1)?.parse().ok()?, pair[0].clone()));
                parameter.choices = match arguments.as_slice() {
                    [only] => state::choices(only),
                    pairs => pairs.chunks(2).filter_map(pair).collect(),
                };
            }
        }
        Ok(Self { parameter, place: place.clone(), keywords })
    }
}

impl<'a> Properties<'a> {
    pub fn new(syntax: &[PropertySyntax], request: &'a Request) -> Result<Self, Diagnostic> {
        let mut all = Self { list: Vec::new(), indices: AHashMap::new(), request, switches: Vec::new() };
        let (is_physical, mut factors) = (syntax.iter().any(|own| own.name == "_Metallic"), Vec::new());
        for own in syntax {
            let mut property = Property::new(own)?;
            // Two tints would multiply the material's colour in twice.
            let factor = mesh_materials::factor(&property.parameter, is_physical).filter(|own| !factors.contains(own));
            property.parameter.factor = factor;
            factors.extend(factor);
            let image = property.parameter.image;
            all.add(property);
            if image.is_some() {
                let tiling = Parameter::plain(
                    &format!("{}_ST", own.name),
                    Type::Vector(Scalar::Float, 4),
                    vec![1.0, 1.0, 0.0, 0.0],
                );
                all.add_plain(
                    Parameter { label: "  tiling, offset".into(), tiles: Some(own.name.clone()), ..tiling },
                    &own.place,
                );
            }
        }
        Ok(all)
    }

    fn add(&mut self, property: Property) {
        if !self.indices.contains_key(&property.parameter.name) {
            self.indices.insert(property.parameter.name.clone(), self.list.len());
            self.list.push(property);
        }
    }

    fn add_plain(&mut self, parameter: Parameter, place: &Place) {
        self.add(Property { parameter, place: place.clone(), keywords: Vec::new() });
    }

    /// Makes a property of a cube map that only the program declares, so that it has a default too.
    pub fn add_cube(&mut self, name: &str, place: &Place) {
        let parameter = Parameter::plain(name, Type::Sampler2D, Vec::new());
        self.add_plain(Parameter { image: Some(images::cube(name)), ..parameter }, place);
    }

    /// The type in which the program gets a property.
    pub fn fed_type(&self, name: &str) -> Option<hlsl::Type> {
        let property = &self.list[*self.indices.get(name)?];
        Some(match property.parameter.kind {
            Type::Vector(Scalar::Bool, _) => hlsl::Type::BOOL,
            Type::Vector(Scalar::Int, _) => hlsl::Type::INT,
            Type::Vector(_, size) => hlsl::Type::vector(BaseType::Float, size as u8),
            Type::Sampler2D if property.is_cube() => Element::Cube.into(),
            Type::Sampler2D => Element::Texture2D.into(),
            _ => Element::Texture3D.into(),
        })
    }

    /// The present value of a property that decides a keyword or a state.
    pub fn switch(&mut self, name: &str) -> Option<f64> {
        let default = *self.list[*self.indices.get(name)?].parameter.default.first()?;
        if !self.switches.iter().any(|own| own == name) {
            self.switches.push(name.to_owned());
        }
        let set = self.request.switches.iter().find(|(own, _)| own == name);
        Some(set.map_or(default, |(_, bits)| f64::from_bits(*bits)))
    }

    /// Whether a keyword is on, if a property decides that.
    pub fn keyword(&mut self, keyword: &str) -> Option<bool> {
        let (name, wanted) = self.list.iter().find_map(|property| {
            let (value, _) = property.keywords.iter().find(|(_, own)| own == keyword)?;
            Some((property.parameter.name.clone(), *value))
        })?;
        Some(self.switch(&name)? == wanted)
    }

    /// Gives a keyword that no property decides a checkbox of its own, as a custom editor would. Returns its state.
    pub fn free_keyword(&mut self, keyword: &str, place: &Place) -> bool {
        self.add_plain(Parameter::plain(keyword, Type::Vector(Scalar::Bool, 1), vec![0.0]), place);
        self.switch(keyword) == Some(1.0)
    }
}
