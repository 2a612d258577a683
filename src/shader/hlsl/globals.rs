//! Global variables. One that is not `static` is a uniform.

use super::translator::{Code, Global, Translation, Translator, Waiting, glsl_name};
use super::types::{Element, Type, Value};
use crate::diagnostic::Place;
use crate::shader::syntax::tree::{DeclarationSyntax, Declarator};

/// A uniform that the library has a global for, with this before its name, takes that global's value.
const FEEDS: &str = "ndotl_feeds";

impl<'a> Translator<'a> {
    pub(super) fn declare_global(
        &mut self,
        declaration: &DeclarationSyntax,
        declarator: &'a Declarator,
        value: Value,
    ) -> Translation<Global> {
        let token = declarator.tokens.start;
        let (name, is_library) = (self.text(token), self.syntax.is_library(token));
        // Direct3D lets `tex2D` read a sampler's state, as the texture of that name: `SAMPLER(_MainTex)`.
        let names_texture = value.ty == Element::SamplerState.into()
            && !name.to_lowercase().contains("sampler")
            && name.starts_with('_');
        let ty = if names_texture { Element::Texture2D.into() } else { value.ty };
        let is_static = self.has_qualifier(declaration, "static");
        if ty.element == Element::Void {
            return Err(self.error_at(token, "a variable cannot be `void`"));
        } else if is_library && self.has_qualifier(declaration, "extern") {
            return Ok(Global::Variable(Value::new(name, ty), None));
        } else if ty == Element::SamplerState.into() {
            return Ok(Global::Variable(Value::new("0", ty), None));
        }
        let is_uniform = !is_static && (declarator.initializer.is_none() || (self.fed_type)(name).is_some());
        if !is_static && !is_uniform && !is_library {
            let message = format!("Unity ignores the initial value of the uniform `{name}`, and makes it 0");
            self.warn(token, message, "ndotl keeps the value; write `static` before the type, and Unity will too");
        }
        let is_const = declaration.qualifiers.is_const && !is_uniform;
        if let Some(root) =
            declarator.initializer.filter(|_| is_const && ty.numeric().is_some_and(|own| own.count() == 1))
            && let constant @ Value { constant: Some(_), .. } = self.initializer(root, ty)?
        {
            return Ok(Global::Variable(constant, None));
        }
        if is_uniform && (ty.is_opaque() || ty.length.is_some()) && self.feeder(name).is_none() {
            let (uniform, item) = self.uniform(name, ty)?;
            return Ok(Global::Variable(self.convert(uniform, ty)?, Some(item)));
        }
        // A shader may write to a uniform, or declare it in another type than the host sets. So it gets a copy.
        let item = self.add_item(
            token,
            Code::default(),
            Some(Waiting::Global { value: value.clone(), declarator, is_uniform }),
        );
        Ok(Global::Variable(Value { is_assignable: !is_const, ..value }, Some(item)))
    }

    /// Each cube map among these items, with its declaration if that is the user's.
    pub(super) fn cube_maps(&self, items: &[usize]) -> Vec<(String, Option<Place>)> {
        let cubes = self.uniforms.iter().filter(|(_, (item, ty))| *ty == Element::Cube.into() && items.contains(item));
        let place = |token: usize| (!self.syntax.is_library(token)).then(|| self.syntax.stream.place(token));
        let mut cubes = Vec::from_iter(cubes.map(|(name, (item, _))| (name.clone(), place(self.items[*item].token))));
        cubes.sort_by(|a, b| a.0.cmp(&b.0));
        cubes
    }

    fn first_meaning(&self, name: &str) -> Option<(Value, Option<usize>)> {
        match &self.globals.get(&self.syntax.stream.names.get(name)?)?.first()?.1 {
            Global::Variable(value, item) => Some((value.clone(), *item)),
            Global::Type(_) => None,
        }
    }

    fn feeder(&self, name: &str) -> Option<(Value, Option<usize>)> {
        self.first_meaning(&format!("{FEEDS}_{}", name.trim_start_matches('_')))
    }

    /// The GLSL uniform of this name, and its item. It is declared once, however often HLSL declares it.
    fn uniform(&mut self, name: &str, declared: Type) -> Translation<(Value, usize)> {
        let glsl = glsl_name(name);
        if !self.uniforms.contains_key(name) {
            let ty =
                (self.fed_type)(name).filter(|own| own.numeric().and(declared.numeric()).is_some()).unwrap_or(declared);
            let outer = std::mem::take(&mut self.code);
            let line = format!("uniform {} {glsl};", self.spell(ty));
            self.line(line);
            let code = std::mem::replace(&mut self.code, outer);
            let item = self.add_item(self.at, code, None);
            self.uniforms.insert(name.to_owned(), (item, ty));
        }
        let (item, ty) = self.uniforms[name];
        Ok((Value::new(glsl, ty), item))
    }

    pub(super) fn global_value(&mut self, global: Value, declarator: &Declarator, is_uniform: bool) -> Translation {
        let (name, ty) = (self.text(declarator.tokens.start), global.ty);
        let texture =
            name.strip_suffix("_TexelSize").filter(|own| (self.fed_type)(own) == Some(Element::Texture2D.into()));
        let (value, item) = match (declarator.initializer, self.feeder(name), texture) {
            (Some(root), ..) if !is_uniform => (self.initializer(root, ty)?, None),
            _ if !is_uniform => (Value::new(self.zero(ty)?, ty), None),
            (_, Some(feeder), _) => feeder,
            (.., Some(texture)) => {
                let (texture, item) = self.uniform(texture, Element::Texture2D.into())?;
                let size = format!("vec2(textureSize({}, 0))", texture.text);
                (Value::new(format!("vec4(1.0 / {size}, {size})"), Type::floats(4)), Some(item))
            }
            _ => self.uniform(name, ty).map(|(value, item)| (value, Some(item)))?,
        };
        self.code.uses.extend(item);
        self.at = declarator.tokens.start;
        self.code.setup = Some(format!("{} = {};", global.text, self.convert(value, ty)?.text));
        let line = format!("{} {};", self.spell(ty), global.text);
        self.line(line);
        Ok(())
    }
}
