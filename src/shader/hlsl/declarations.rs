//! Declares the structs, globals and functions of a text, and translates each when it is needed.

use super::syntax::Syntax;
use super::translator::{
    Code, Function, Global, Struct, Translation, Translator, Variable, Waiting, Watches, glsl_name,
};
use super::types::{Element, Type, Value};
use crate::diagnostic::Diagnostic;
use crate::shader::syntax::limits;
use crate::shader::syntax::tree::{
    DeclarationId, DeclarationSyntax, Declarator, FunctionSyntax, Statement, Storage, TypeForm,
};

/// A uniform that the library has a global for, with this before its name, takes that global's value.
const FEEDS: &str = "ndotl_feeds";

impl<'a> Translator<'a> {
    /// Declares everything, and checks all of the user's own code, called or not.
    pub fn new(
        syntax: &'a Syntax,
        fed_type: &'a dyn Fn(&str) -> Option<Type>,
        watches: &'a mut Watches,
    ) -> Result<Self, Vec<Diagnostic>> {
        let (warnings, items, structs, functions, globals, overloads, instances, uniforms, locals, code) =
            Default::default();
        let (function, at, bytes) = Default::default();
        let mut this = Self {
            syntax,
            fed_type,
            watches,
            warnings,
            items,
            structs,
            functions,
            globals,
            overloads,
            instances,
            uniforms,
            locals,
            code,
            function,
            at,
            bytes,
        };
        for statement in &syntax.statements {
            let declared = match statement {
                Statement::Declaration(id) => this.declare(*id),
                Statement::Function(function) => this.declare_function(function),
                _ => Ok(()),
            };
            declared.map_err(|error| vec![error])?;
        }
        let has_body = |this: &Self, item: usize| match this.items[item].waiting {
            Some(Waiting::Function(index)) => this.functions[index].syntax.body.is_some(),
            _ => true,
        };
        let own =
            (0..this.items.len()).filter(|&item| !syntax.is_library(this.items[item].token) && has_body(&this, item));
        let errors = Vec::from_iter(own).into_iter().filter_map(|item| this.translate(item).err());
        let errors = Vec::from_iter(errors.take(limits::ERRORS));
        if errors.is_empty() { Ok(this) } else { Err(errors) }
    }

    /// Does nothing for an item that is done.
    pub(super) fn translate(&mut self, item: usize) -> Translation {
        (self.code, self.function, self.locals, self.at) = (Code::default(), None, Vec::new(), self.items[item].token);
        match self.items[item].waiting.take() {
            Some(Waiting::Function(index)) => self.function_body(index)?,
            Some(Waiting::Global { value, declarator, is_uniform }) => {
                self.global_value(value, declarator, is_uniform)?
            }
            None => return Ok(()),
        }
        self.items[item].code = std::mem::take(&mut self.code);
        Ok(())
    }

    fn has_qualifier(&self, declaration: &DeclarationSyntax, word: &str) -> bool {
        declaration.qualifiers.tokens.clone().any(|token| self.text(token) == word)
    }

    pub(super) fn named_type(&self, declaration: &DeclarationSyntax) -> Translation<Type> {
        let token = declaration.specifier.name.unwrap_or(declaration.tokens.start);
        if !declaration.specifier.lengths.is_empty() {
            return Err(self.error_at(token, "an array's length stands after its name, as in `float a[3]`"));
        }
        self.find_type(token).ok_or_else(|| self.unknown_type(token))
    }

    pub(super) fn declared_type(&mut self, base: Type, declarator: &Declarator) -> Translation<Type> {
        self.at = declarator.tokens.start;
        let length = match declarator.lengths.as_slice() {
            [] => return Ok(base),
            [Some(length)] if base.length.is_none() => self.initializer(*length, Type::INT)?.constant,
            [None] if base.length.is_none() => {
                let elements = declarator.initializer.map(|root| self.braced(root)).transpose()?.flatten();
                elements.map(|own| (own.iter().map(|value| self.size(value.ty)).sum::<u64>() / self.size(base)) as f64)
            }
            _ => {
                return Err(self
                    .error("an array of arrays is not supported")
                    .help("index one array by row * width + column"));
            }
        };
        let length = length.filter(|&length| length >= 1.0);
        let length = length.ok_or_else(|| self.error("an array's length must be a positive constant"))?;
        self.limit_size(Type { length: Some(length as u32), ..base })
    }

    fn limit_size(&self, ty: Type) -> Translation<Type> {
        let error = || self.error(format!("this type passes the limit of {} numbers", limits::TYPE_SIZE));
        if self.size(ty) > limits::TYPE_SIZE { Err(error()) } else { Ok(ty) }
    }

    /// A member or a parameter.
    fn variables(&mut self, id: DeclarationId) -> Translation<Vec<Variable>> {
        let declaration = self.syntax.tree.declaration(id);
        let (base, storage) = (self.named_type(declaration)?, declaration.qualifiers.storage);
        if declaration.declarators.is_empty() || base == Type::VOID {
            return Err(self.error_at(declaration.tokens.start, "a type and a name are expected here"));
        }
        let is_flat = self.has_qualifier(declaration, "nointerpolation");
        let variable = |declarator: &Declarator| {
            Ok(Variable {
                token: declarator.tokens.start,
                ty: self.declared_type(base, declarator)?,
                semantic: declarator.semantic,
                is_flat,
                is_input: storage != Storage::Out,
                is_output: matches!(storage, Storage::Out | Storage::InOut),
                default: declarator.initializer,
            })
        };
        declaration.declarators.iter().map(variable).collect()
    }

    /// Returns how many meanings the name had before.
    fn count_meanings(&self, token: usize) -> Translation<usize> {
        let earlier = self.globals.get(&self.symbol(token)).map_or(&[][..], Vec::as_slice);
        match earlier.iter().find(|(own, _)| !self.syntax.is_library(*own) && !self.syntax.is_library(token)) {
            Some((first, _)) => {
                let first = self.syntax.stream.place(*first);
                let error = self.error_at(token, format!("redefinition of `{}`", self.text(token)));
                Err(error.help(format!("the first is in {}, at line {}", first.path, first.line)))
            }
            None => Ok(earlier.len()),
        }
    }

    fn define(&mut self, token: usize, global: Global) {
        self.globals.entry(self.syntax.stream.symbol(token)).or_default().push((token, global));
    }

    fn declare(&mut self, id: DeclarationId) -> Translation {
        let declaration = self.syntax.tree.declaration(id);
        let base = match &declaration.specifier.form {
            TypeForm::Block(members) => return members.iter().try_for_each(|member| self.declare(*member)),
            TypeForm::Struct(members) => self.declare_struct(declaration, members)?,
            TypeForm::Named => self.named_type(declaration)?,
        };
        for declarator in &declaration.declarators {
            let (token, ty) = (declarator.tokens.start, self.declared_type(base, declarator)?);
            let glsl = format!("ndotl_g{}{}", self.count_meanings(token)?, self.text(token));
            let global = match self.has_qualifier(declaration, "typedef") {
                true => Global::Type(ty),
                false => self.declare_global(declaration, declarator, Value::variable(glsl, ty))?,
            };
            self.define(token, global);
        }
        Ok(())
    }

    fn declare_struct(&mut self, declaration: &DeclarationSyntax, declarations: &[DeclarationId]) -> Translation<Type> {
        let (token, mut members) =
            (declaration.specifier.name.unwrap_or(declaration.tokens.start), Vec::<Variable>::new());
        let (mut lines, mut depth) = (String::new(), 1);
        self.code = Code::default();
        for &id in declarations {
            for member in self.variables(id)? {
                let name = self.text(member.token);
                if members.iter().any(|own| self.text(own.token) == name) {
                    return Err(self.error(format!("redefinition of `{name}`")));
                } else if members.len() == limits::MEMBERS {
                    return Err(self.error(format!("this struct passes the limit of {} members", limits::MEMBERS)));
                } else if let Element::Struct(inner) = member.ty.element {
                    depth = depth.max(self.structs[inner].depth + 1);
                }
                lines += &format!(" {} {};", self.spell(member.ty), glsl_name(name));
                members.push(member);
            }
        }
        self.at = token;
        if depth > limits::STRUCT_DEPTH {
            return Err(self.error(format!("structs nest deeper than the limit of {}", limits::STRUCT_DEPTH)));
        }
        let name = self.text(token).to_owned();
        let glsl = format!("ndotl_s{}{name}", self.count_meanings(token)?);
        self.line(format!("struct {glsl} {{{} }};", if members.is_empty() { " int unused;" } else { &lines }));
        let (code, size) =
            (std::mem::take(&mut self.code), members.iter().map(|own| self.size(own.ty)).sum::<u64>().max(1));
        let (item, ty) = (self.add_item(token, code, None), Type::from(Element::Struct(self.structs.len())));
        self.structs.push(Struct { name, glsl, members, item, size, depth });
        self.define(token, Global::Type(ty));
        self.limit_size(ty)
    }

    fn declare_global(
        &mut self,
        declaration: &DeclarationSyntax,
        declarator: &'a Declarator,
        value: Value,
    ) -> Translation<Global> {
        let (token, ty) = (declarator.tokens.start, value.ty);
        let (name, is_library) = (self.text(token), self.syntax.is_library(token));
        let is_static = self.has_qualifier(declaration, "static");
        if ty.element == Element::Void {
            return Err(self.error_at(token, "a variable cannot be `void`"));
        } else if is_library && self.has_qualifier(declaration, "extern") {
            return Ok(Global::Variable(Value::new(name, ty), None));
        } else if matches!(ty.element, Element::Cube | Element::SamplerState) && ty.length.is_none() {
            // The library's cube map is the reflection probe.
            return Ok(Global::Variable(Value::new(if is_library { "1" } else { "0" }, ty), None));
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

    fn global_value(&mut self, global: Value, declarator: &Declarator, is_uniform: bool) -> Translation {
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

    fn declare_function(&mut self, syntax: &'a FunctionSyntax) -> Translation {
        let (token, name) = (syntax.name, self.text(syntax.name));
        let ty = self.named_type(self.syntax.tree.declaration(syntax.result))?;
        let result = Variable {
            token,
            ty,
            semantic: syntax.semantic,
            is_flat: false,
            is_input: false,
            is_output: true,
            default: None,
        };
        let parameters =
            syntax.parameters.iter().map(|&id| self.variables(id)).collect::<Result<Vec<_>, _>>()?.concat();
        // A default is translated at each call, so one that calls a function with defaults could recurse.
        for root in parameters.iter().filter_map(|parameter| parameter.default) {
            let mut tokens = self.syntax.tree.expression(root).tokens();
            if let Some(call) =
                tokens.find(|&at| self.overloads.contains_key(&self.symbol(at)) || self.text(at) == name)
            {
                return Err(self.error_at(call, "a default argument must be a constant"));
            }
        }
        let earlier = self.overloads.get(&self.symbol(token)).cloned().unwrap_or_default();
        if earlier.len() == limits::OVERLOADS {
            return Err(self.error_at(token, format!("`{name}` passes the limit of {} overloads", limits::OVERLOADS)));
        }
        // `half` and `float` overloads are distinct in HLSL, so the types are compared as they are written.
        let written = |own: &FunctionSyntax, parameters: &[Variable]| {
            let names = own
                .parameters
                .iter()
                .map(|&id| self.syntax.tree.declaration(id).specifier.name.map(|at| self.symbol(at)));
            Vec::from_iter(names.zip(parameters.iter().map(|parameter| parameter.ty)))
        };
        let is_library = self.syntax.is_library(token);
        let is_twin = |own: &Function| written(own.syntax, &own.parameters) == written(syntax, &parameters);
        let twin = earlier.iter().copied().find(|&own| {
            !is_library && !self.syntax.is_library(self.functions[own].declared) && is_twin(&self.functions[own])
        });
        let is_open =
            twin.is_some_and(|twin| self.functions[twin].syntax.body.is_none() && self.functions[twin].result.ty == ty);
        match twin {
            Some(_) if syntax.body.is_none() => {}
            Some(twin) if is_open => {
                let twin = &mut self.functions[twin];
                let with_default =
                    |(new, old): (Variable, &Variable)| Variable { default: old.default.or(new.default), ..new };
                twin.parameters = parameters.into_iter().zip(&twin.parameters).map(with_default).collect();
                (twin.syntax, twin.result) = (syntax, result);
            }
            Some(_) => return Err(self.error_at(token, format!("redefinition of `{name}`"))),
            None => {
                let is_hosts = is_library && syntax.body.is_none();
                let glsl = if is_hosts { name.to_owned() } else { format!("ndotl_f{}{name}", earlier.len()) };
                let index = self.functions.len();
                let item = self.add_item(token, Code::default(), Some(Waiting::Function(index)));
                self.functions.push(Function {
                    syntax,
                    declared: token,
                    glsl,
                    result,
                    parameters,
                    item,
                    generic: None,
                });
                self.overloads.entry(self.syntax.stream.symbol(token)).or_default().push(index);
            }
        }
        Ok(())
    }
}
