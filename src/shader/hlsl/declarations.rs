//! Declares what stands at the top of a text, and translates each part when it is needed.

use super::syntax::Syntax;
use super::translator::{Code, Global, Struct, Translation, Translator, Variable, Waiting, Watches, glsl_name};
use super::types::{Element, Type, Value};
use crate::diagnostic::Diagnostic;
use crate::shader::syntax::limits;
use crate::shader::syntax::tree::{DeclarationId, DeclarationSyntax, Declarator, Statement, Storage, TypeForm};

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

    pub(super) fn has_qualifier(&self, declaration: &DeclarationSyntax, word: &str) -> bool {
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
        let mut ty = base;
        for (index, length) in declarator.lengths.iter().enumerate().rev() {
            let element = if ty.length.is_some() { self.row(ty, declarator.tokens.start)? } else { ty };
            let length = match (length, declarator.initializer) {
                (Some(length), _) => self.initializer(*length, Type::INT)?.constant,
                (None, Some(root)) if index == 0 => (self.braced(root)?)
                    .map(|own| (own.iter().map(|value| self.size(value.ty)).sum::<u64>() / self.size(element)) as f64),
                (None, _) => None,
            };
            let length = length.filter(|&length| length >= 1.0);
            let length = length.ok_or_else(|| self.error("an array's length must be a positive constant"))?;
            ty = self.limit_size(Type { length: Some(length as u32), ..element })?;
        }
        Ok(ty)
    }

    /// The struct that wraps `array`, so that it can be an element of another.
    fn row(&mut self, array: Type, token: usize) -> Translation<Type> {
        if let Some(index) = self.structs.iter().position(|own| own.is_row && own.members[0].ty == array) {
            return Ok(Element::Struct(index).into());
        }
        let member = Variable {
            token,
            ty: array,
            semantic: None,
            is_flat: false,
            is_input: true,
            is_output: false,
            default: None,
        };
        let (name, glsl) = (self.describe(array), format!("ndotl_r{}", self.structs.len()));
        self.add_struct(token, Struct { name, glsl, members: vec![member], item: 0, size: 0, depth: 0, is_row: true })
    }

    /// Fills in the item, the size and the depth.
    fn add_struct(&mut self, token: usize, own: Struct) -> Translation<Type> {
        let inner =
            |member: &Variable| Type::from(member.ty.element).structure().map(|index| self.structs[index].depth);
        let depth = 1 + own.members.iter().filter_map(inner).max().unwrap_or(0);
        self.at = token;
        if depth > limits::STRUCT_DEPTH {
            return Err(self.error(format!("structs nest deeper than the limit of {}", limits::STRUCT_DEPTH)));
        }
        let outer = std::mem::take(&mut self.code);
        let declare = |member: &Variable| format!(" {} {};", self.spell(member.ty), glsl_name(self.text(member.token)));
        let lines = String::from_iter(own.members.iter().map(declare));
        self.line(format!("struct {} {{{} }};", own.glsl, if lines.is_empty() { " int unused;" } else { &lines }));
        let code = std::mem::replace(&mut self.code, outer);
        let size = own.members.iter().map(|member| self.size(member.ty)).sum::<u64>().max(1);
        let (item, ty) = (self.add_item(token, code, None), Type::from(Element::Struct(self.structs.len())));
        self.structs.push(Struct { item, size, depth, ..own });
        self.limit_size(ty)
    }

    fn limit_size(&self, ty: Type) -> Translation<Type> {
        let error = || self.error(format!("this type passes the limit of {} numbers", limits::TYPE_SIZE));
        if self.size(ty) > limits::TYPE_SIZE { Err(error()) } else { Ok(ty) }
    }

    /// A member or a parameter.
    pub(super) fn variables(&mut self, id: DeclarationId) -> Translation<Vec<Variable>> {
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
        for &id in declarations {
            for member in self.variables(id)? {
                let name = self.text(member.token);
                if members.iter().any(|own| self.text(own.token) == name) {
                    return Err(self.error(format!("redefinition of `{name}`")));
                } else if members.len() == limits::MEMBERS {
                    return Err(self.error(format!("this struct passes the limit of {} members", limits::MEMBERS)));
                }
                members.push(member);
            }
        }
        let name = self.text(token).to_owned();
        let glsl = format!("ndotl_s{}{name}", self.count_meanings(token)?);
        let ty = self.add_struct(token, Struct { name, glsl, members, item: 0, size: 0, depth: 0, is_row: false })?;
        self.define(token, Global::Type(ty));
        Ok(ty)
    }
}
