//! The intrinsic functions that GLSL has too. `glsl/unity/intrinsics.hlsl` has the others.

use super::conversions::{call_text, reshape};
use super::translator::{Translation, Translator};
use super::types::{Element, Type, Value};
use crate::shader::syntax::types::{BaseType, Numeric};

/// Functions whose arguments all have one shape: how many there are, and each name with GLSL's if that differs.
const COMPONENTWISE: [(usize, &str); 3] = [
    (
        1,
        "abs acos asin atan ceil cos cosh degrees exp exp2 floor frac:fract log log2 normalize radians round:roundEven \
         rsqrt:inversesqrt sign sin sinh sqrt tan tanh trunc length isnan isinf ddx:dFdx ddy:dFdy ddx_fine:dFdx \
         ddy_fine:dFdy ddx_coarse:dFdx ddy_coarse:dFdy fwidth",
    ),
    (2, "atan2:atan max min pow step reflect distance dot"),
    (3, "clamp lerp:mix faceforward"),
];

const OTHERS: &str = "mul cross refract any all transpose determinant asfloat asint asuint tex1D tex2D tex2Dlod tex2Dbias \
    tex2Dproj tex2Dgrad tex3D tex3Dlod";

fn componentwise(name: &str) -> Option<(usize, &'static str)> {
    let rows = COMPONENTWISE.iter().flat_map(|(count, names)| names.split(' ').map(move |own| (*count, own)));
    let mut rows = rows.map(|(count, own)| (count, own.split_once(':').unwrap_or((own, own))));
    rows.find(|(_, (own, _))| *own == name).map(|(count, (_, glsl))| (count, glsl))
}

impl Translator<'_> {
    pub(super) fn intrinsic_names() -> impl Iterator<Item = &'static str> {
        let lists = COMPONENTWISE.iter().map(|(_, names)| *names).chain([OTHERS]);
        lists.flat_map(|names| names.split(' ')).filter_map(|name| name.split(':').next())
    }

    pub(super) fn is_intrinsic(name: &str) -> bool {
        Self::intrinsic_names().any(|own| own == name)
    }

    pub(super) fn intrinsic(&mut self, name: &str, arguments: Vec<Value>) -> Translation<Value> {
        let types = Vec::from_iter(arguments.iter().map(|argument| argument.ty));
        let value = match componentwise(name) {
            Some((count, glsl)) if count == arguments.len() => self.componentwise(glsl, arguments)?,
            Some(_) => None,
            None if name.starts_with("tex") => self.sample(name, arguments)?,
            None => self.geometric(name, arguments)?,
        };
        value.ok_or_else(|| {
            let given = self.list_types(types.iter().copied());
            let error = self.error(format!("no matching intrinsic function for `{name}({given})`"));
            match componentwise(name).filter(|(count, _)| *count != types.len()) {
                Some((count, _)) => error.help(format!("it takes {count}, and is given {}", types.len())),
                None => error,
            }
        })
    }

    fn componentwise(&mut self, glsl: &str, mut arguments: Vec<Value>) -> Translation<Option<Value>> {
        let Ok(own) = self.common_shape(&Vec::from_iter(&arguments)) else { return Ok(None) };
        let keeps_integers = matches!(glsl, "min" | "max" | "clamp") && own.scalar.is_integer()
            || glsl == "abs" && own.scalar == BaseType::Int;
        let shape = if keeps_integers { own } else { own.of(BaseType::Float) };
        if shape.is_matrix() {
            return Ok(None);
        } else if glsl.starts_with("dFd") || glsl == "fwidth" {
            self.code.fragment_only = Some(self.at);
        }
        // Direct3D's compiler multiplies a whole power out, and lessons rely on that for a negative base.
        if glsl == "pow" && arguments[1].constant.is_some_and(|power| power.fract() == 0.0 && power > 0.0) {
            return self.call_library("ndotl_whole_power", arguments, shape).map(Some);
        }
        arguments = arguments.into_iter().map(|argument| reshape(argument, shape)).collect();
        let result = match glsl {
            "length" | "distance" | "dot" => Numeric::vector(BaseType::Float, 1),
            "isnan" | "isinf" => shape.of(BaseType::Bool),
            _ => shape,
        };
        let value = Value::new(call_text(glsl, &arguments), result);
        Ok(Some(if glsl == "sign" { reshape(value, shape.of(BaseType::Int)) } else { value }))
    }

    fn converted(&self, arguments: Vec<Value>, types: &[Type]) -> Translation<Vec<Value>> {
        arguments.into_iter().zip(types).map(|(argument, ty)| self.convert(argument, *ty)).collect()
    }

    fn geometric(&mut self, name: &str, mut arguments: Vec<Value>) -> Translation<Option<Value>> {
        let Some(shapes) = arguments.iter().map(|own| own.ty.numeric()).collect::<Option<Vec<_>>>() else {
            return Ok(None);
        };
        let (glsl, types, result): (_, Vec<Type>, Type) = match (name, shapes.as_slice()) {
            ("mul", &[a, b]) => return self.multiply(a, b, arguments),
            ("cross", [_, _]) => (name, vec![Type::floats(3); 2], Type::floats(3)),
            ("refract", [a, b, _]) if a.columns + b.columns == 2 => {
                let ty = Type::floats(self.common_shape(&[&arguments[0], &arguments[1]])?.rows);
                (name, vec![ty, ty, Type::floats(1)], ty)
            }
            ("any" | "all", [own]) if !own.is_matrix() => {
                (if own.rows == 1 { "bool" } else { name }, vec![own.of(BaseType::Bool).into()], Type::BOOL)
            }
            ("transpose", &[own]) if own.is_matrix() => {
                (name, vec![own.into()], Numeric { columns: own.rows, rows: own.columns, ..own }.into())
            }
            ("determinant", &[own]) if own.is_matrix() && own.columns == own.rows => {
                (name, vec![own.into()], Type::floats(1))
            }
            ("asfloat" | "asint" | "asuint", &[own]) if !own.is_matrix() => {
                let (glsl, scalar) = match (name, own.scalar) {
                    ("asfloat", BaseType::Int) => ("intBitsToFloat", BaseType::Float),
                    ("asfloat", BaseType::Uint) => ("uintBitsToFloat", BaseType::Float),
                    ("asint", BaseType::Float) => ("floatBitsToInt", BaseType::Int),
                    ("asuint", BaseType::Float) => ("floatBitsToUint", BaseType::Uint),
                    _ => {
                        let to = Numeric::named(&name[2..]).map_or(own, |to| own.of(to.scalar));
                        return Ok(Some(Value::new(call_text(&to.name(), &arguments), to)));
                    }
                };
                (glsl, vec![own.into()], own.of(scalar).into())
            }
            _ => return Ok(None),
        };
        arguments = self.converted(arguments, &types)?;
        Ok(Some(Value::new(call_text(glsl, &arguments), result)))
    }

    /// `mul(a, b)`. Where the inner sizes differ, the larger is cut down.
    fn multiply(&mut self, a: Numeric, b: Numeric, arguments: Vec<Value>) -> Translation<Option<Value>> {
        let matrix = |columns, rows| Type::from(Numeric { scalar: BaseType::Float, columns, rows });
        let inner = a.rows.min(if b.is_matrix() { b.columns } else { b.rows });
        let (types, result) = match (a.is_matrix(), b.is_matrix()) {
            _ if a.count() == 1 || b.count() == 1 => {
                let result = if a.count() == 1 { b } else { a };
                ([a, b].map(|own| own.of(BaseType::Float).into()), result.of(BaseType::Float).into())
            }
            (false, false) => return self.componentwise("dot", arguments),
            (true, false) => ([matrix(a.columns, inner), Type::floats(inner)], Type::floats(a.columns)),
            (false, true) => ([Type::floats(inner), matrix(inner, b.rows)], Type::floats(b.rows)),
            (true, true) => ([matrix(a.columns, inner), matrix(inner, b.rows)], matrix(a.columns, b.rows)),
        };
        let operands = self.converted(arguments, &types)?;
        Ok(Some(Value::new(format!("(({}) * ({}))", operands[1].text, operands[0].text), result)))
    }

    fn sample(&mut self, name: &str, arguments: Vec<Value>) -> Translation<Option<Value>> {
        let (flat, volume) = (Type::from(Element::Texture2D), Type::from(Element::Texture3D));
        let [two, three, four] = [2, 3, 4].map(Type::floats);
        let (form, types) = match (name, arguments.len()) {
            ("tex1D" | "tex2D", 2) => ("texture(#0, #1)", vec![flat, two]),
            ("tex2D" | "tex2Dgrad", 4) => ("textureGrad(#0, #1, #2, #3)", vec![flat, two, two, two]),
            ("tex2Dlod", 2) => ("textureLod(#0, (#1).xy, (#1).w)", vec![flat, four]),
            ("tex2Dbias", 2) => {
                self.code.fragment_only = Some(self.at);
                ("texture(#0, (#1).xy, (#1).w)", vec![flat, four])
            }
            ("tex2Dproj", 2) => {
                ("textureProj(#0, #1)", vec![flat, if arguments[1].ty == three { three } else { four }])
            }
            ("tex3D", 2) => ("texture(#0, #1)", vec![volume, three]),
            ("tex3Dlod", 2) => ("textureLod(#0, (#1).xyz, (#1).w)", vec![volume, four]),
            _ => return Ok(None),
        };
        let arguments = self.converted(arguments, &types)?.into_iter().enumerate();
        let text = arguments.fold(form.to_owned(), |text, (index, own)| text.replace(&format!("#{index}"), &own.text));
        Ok(Some(Value::new(text, four)))
    }

    /// `texture.Sample(sampler, uv)` and its kin. The texture is the first of `arguments`.
    pub(super) fn method(&mut self, name: &str, mut arguments: Vec<Value>) -> Translation<Value> {
        let (ty, three) = (arguments[0].ty, Numeric::vector(BaseType::Float, 3));
        if arguments.get(1).is_some_and(|own| own.ty == Element::SamplerState.into()) {
            arguments.remove(1);
        }
        match (ty.element, name, arguments.len()) {
            (Element::Texture2D, "Sample", 2) | (Element::Texture2D, "SampleGrad", 4) => {
                self.intrinsic("tex2D", arguments)
            }
            (Element::Texture3D, "Sample", 2) => self.intrinsic("tex3D", arguments),
            (Element::Texture2D, "SampleLevel" | "SampleBias", 3) => {
                let own = self.converted(arguments, &[ty, Type::floats(2), Type::floats(1)])?;
                Ok(Value::new(
                    call_text(if name == "SampleLevel" { "textureLod" } else { "texture" }, &own),
                    Type::floats(4),
                ))
            }
            (Element::Texture2D, "Load", 2) => {
                let own = self.converted(arguments, &[ty, Type::vector(BaseType::Int, 3)])?;
                Ok(Value::new(format!("texelFetch({0}, ({1}).xy, ({1}).z)", own[0].text, own[1].text), Type::floats(4)))
            }
            (Element::Cube, "Sample", 2) => self.call_library("texCUBE", arguments, three),
            (Element::Cube, "SampleLevel", 3) => self.call_library("ndotl_sample_cube", arguments, three),
            _ => {
                Err(self
                    .error(format!("ndotl knows no method `{name}` of a `{}` with these arguments", self.describe(ty))))
            }
        }
    }
}
