//! Declares variables, structs and functions, and holds their sizes to the limits.

use super::scopes::{Checked, Checker, Meaning};
use crate::shader::syntax::limits;
use crate::shader::syntax::semantics::{Function, Variable, VariableScope};
use crate::shader::syntax::tree::{
    DeclarationId, ExpressionId, FunctionId, FunctionSyntax, Storage, StructId, TypeForm, VariableId,
};
use crate::shader::syntax::types::{Struct, ValueType};

/// An array of more dimensions than this is refused.
const DIMENSIONS: usize = 8;

impl Checker<'_> {
    /// Declares the variables of a declaration, and returns them.
    pub fn declare(&mut self, id: DeclarationId, scope: VariableScope) -> Checked<std::ops::Range<usize>> {
        let declaration = self.tree.declaration(id);
        let shared = self.specified(id)?;
        if let Some(location) = declaration.qualifiers.location {
            self.expression(location)?;
        }
        let location = declaration.qualifiers.location.and_then(|location| self.whole_number(location));
        let first = self.out.variables.len();
        for (index, declarator) in declaration.declarators.iter().enumerate() {
            let (token, name) = (declarator.tokens.start, self.stream.symbol(declarator.tokens.start));
            let mut ty = self.checked_lengths(shared, &declarator.lengths, token)?;
            let (mut constant, mut default) = (None, None);
            if let Some(value) = declarator.initializer {
                self.expression(value)?;
                ty = self.assign(value, ty);
                constant =
                    (declaration.qualifiers.is_const && ty.numeric().is_some()).then(|| self.constant(value)).flatten();
                default = (declaration.qualifiers.storage == Storage::Uniform).then(|| self.constant(value)).flatten();
            }
            self.count_size(ty, token, scope)?;
            if !matches!(scope, VariableScope::Member(_)) {
                // Each arm of the driver's `#if` may declare the name in its own way.
                if let Meaning::Variable(other) = self.look_up(name)
                    && self.stream.run(token).arm.is_some()
                {
                    constant = constant.filter(|_| self.out.variable(other).constant == constant);
                }
                self.bind(name, Meaning::Variable(VariableId::new(self.out.variables.len())));
            }
            self.out.variables_by_token.insert(token, VariableId::new(self.out.variables.len()));
            self.out.variables.push(Variable {
                token,
                name,
                ty,
                storage: declaration.qualifiers.storage,
                scope,
                declaration: id,
                declarator: index,
                location,
                constant,
                default,
                is_used: false,
                is_written: false,
            });
        }
        Ok(first..self.out.variables.len())
    }

    /// The type before a declaration's names.
    fn specified(&mut self, id: DeclarationId) -> Checked<ValueType> {
        let specifier = &self.tree.declaration(id).specifier;
        let ty = match (&specifier.form, specifier.name) {
            (TypeForm::Struct(members), _) => self.declare_struct(id, members, false)?,
            (TypeForm::Block(members), _) => self.declare_struct(id, members, true)?,
            (TypeForm::Named, name) => match name.map(|name| self.look_up(self.stream.symbol(name))) {
                Some(Meaning::Type(ty)) => ty,
                _ => {
                    self.out.undeclared.extend(name);
                    ValueType::Unknown
                }
            },
        };
        self.checked_lengths(ty, &specifier.lengths, specifier.tokens.start)
    }

    fn declare_struct(
        &mut self,
        id: DeclarationId,
        declarations: &[DeclarationId],
        is_block: bool,
    ) -> Checked<ValueType> {
        let declaration = self.tree.declaration(id);
        let (own, token) = (StructId::new(self.out.types.structs.len()), declaration.specifier.tokens.start);
        let name = declaration.specifier.name.map(|name| self.stream.symbol(name));
        self.out.types.structs.push(Struct { name, members: Vec::new(), declaration: id, is_block, size: 1, depth: 0 });
        let mut members = Vec::new();
        for &member in declarations {
            members.extend(self.declare(member, VariableScope::Member(own))?.map(VariableId::new));
        }
        let types = &self.out.types;
        let member_types = || members.iter().map(|&member| self.out.variable(member).ty);
        let size = member_types().map(|ty| types.size(ty)).sum::<u64>().max(1);
        let inner = member_types().filter_map(|ty| types.structure(types.innermost(ty)));
        let depth = 1 + inner.map(|own| own.depth).max().unwrap_or(0);
        if members.len() > limits::MEMBERS {
            return Err(self.refuse(token, format!("this struct passes the limit of {} members", limits::MEMBERS)));
        } else if size > limits::TYPE_SIZE {
            return Err(self.refuse(token, format!("this struct passes the limit of {} numbers", limits::TYPE_SIZE)));
        } else if depth > limits::STRUCT_DEPTH {
            return Err(self.refuse(token, format!("structs nest deeper than the limit of {}", limits::STRUCT_DEPTH)));
        }
        if is_block {
            for &member in &members {
                self.out.variables[member.index()].storage = declaration.qualifiers.storage;
                if declaration.declarators.is_empty() {
                    self.bind(self.out.variable(member).name, Meaning::Variable(member));
                }
            }
        } else if let Some(name) = name {
            self.bind(name, Meaning::Type(ValueType::Struct(own)));
        }
        let entry = &mut self.out.types.structs[own.index()];
        (entry.members, entry.size, entry.depth) = (members, size, depth);
        Ok(ValueType::Struct(own))
    }

    fn checked_lengths(&mut self, ty: ValueType, lengths: &[Option<ExpressionId>], token: usize) -> Checked<ValueType> {
        lengths.iter().flatten().try_for_each(|&length| self.expression(length).map(drop))?;
        self.with_lengths(ty, lengths, token)
    }

    /// `lengths` have been checked, and start with the outermost. An error is reported at `token`.
    pub fn with_lengths(
        &mut self,
        mut ty: ValueType,
        lengths: &[Option<ExpressionId>],
        token: usize,
    ) -> Checked<ValueType> {
        if lengths.len() > DIMENSIONS {
            return Err(self.refuse(token, format!("this array passes the limit of {DIMENSIONS} dimensions")));
        }
        for length in lengths.iter().rev() {
            let length = length.and_then(|length| self.whole_number(length));
            ty = self.out.types.array_of(ty, length);
            self.limit_array(ty, token)?;
        }
        Ok(ty)
    }

    fn limit_array(&self, ty: ValueType, token: usize) -> Checked {
        if self.out.types.size(ty) <= limits::TYPE_SIZE {
            return Ok(());
        }
        let error = self.refuse(token, format!("this array passes the limit of {} numbers", limits::TYPE_SIZE));
        Err(error.help("a texture can hold a large table"))
    }

    fn count_size(&mut self, ty: ValueType, token: usize, scope: VariableScope) -> Checked {
        self.limit_array(ty, token)?;
        if matches!(scope, VariableScope::Global | VariableScope::Local) {
            self.variables_size += self.out.types.size(ty);
        }
        if self.variables_size > limits::VARIABLES_SIZE {
            let message = format!("together, the variables pass the limit of {} numbers", limits::VARIABLES_SIZE);
            return Err(self.refuse(token, message));
        }
        Ok(())
    }

    /// Finds or adds the overload that this head declares.
    pub fn declare_function(&mut self, syntax: &FunctionSyntax) -> Checked<FunctionId> {
        let (name, result) = (self.stream.symbol(syntax.name), self.specified(syntax.result)?);
        let mut parameters = Vec::with_capacity(syntax.parameters.len());
        for &id in &syntax.parameters {
            let (declaration, mut ty) = (self.tree.declaration(id), self.specified(id)?);
            if let Some(declarator) = declaration.declarators.first() {
                ty = self.checked_lengths(ty, &declarator.lengths, declarator.tokens.start)?;
            }
            parameters.push((ty, matches!(declaration.qualifiers.storage, Storage::Out | Storage::InOut)));
        }
        let (overloads, functions) = (self.overloads.entry(name).or_default(), &mut self.out.functions);
        let types = |parameters: &[(ValueType, bool)]| Vec::from_iter(parameters.iter().map(|(ty, _)| *ty));
        if let Some(&known) = overloads.iter().find(|id| types(&functions[id.index()].parameters) == types(&parameters))
        {
            return Ok(known);
        } else if overloads.len() == limits::OVERLOADS {
            return Err(
                self.refuse(syntax.name, format!("this function passes the limit of {} overloads", limits::OVERLOADS))
            );
        }
        let (heads, returns, callees, expressions) = Default::default();
        functions.push(Function { name, result, parameters, heads, returns, callees, expressions, size: 1 });
        Ok(*overloads.push_mut(FunctionId::new(functions.len() - 1)))
    }
}
