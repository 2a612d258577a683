//! Starts variables at 0. Desktop drivers leave in them whatever was there.

use ahash::AHashSet;

use crate::shader::source::symbol::Symbol;
use crate::shader::syntax::edits::Edits;
use crate::shader::syntax::module::Module;
use crate::shader::syntax::semantics::{Variable, VariableScope};
use crate::shader::syntax::tree::{DeclarationId, Storage};
use crate::shader::syntax::types::{Struct, ValueType};

/// Writes the zero of any type. A struct's zero is a constant behind the struct, where its members' types are in scope.
pub struct Zeros<'a> {
    module: &'a Module,
    /// The names of the structs that have their constant.
    declared: AHashSet<Symbol>,
    /// The structs that have been given a name.
    named: AHashSet<DeclarationId>,
}

impl<'a> Zeros<'a> {
    pub fn new(module: &'a Module) -> Self {
        Self { module, declared: AHashSet::new(), named: AHashSet::new() }
    }

    /// Gives the variable an initialiser. Returns `false` if its type is not known well enough.
    pub fn initialize(&mut self, variable: &Variable, edits: &mut Edits) -> bool {
        let zero = self.of(variable.ty, Some(variable.declaration), edits);
        let last = self.module.declaration(variable).1.tokens.end - 1;
        zero.map(|zero| edits.insert_after(last, &format!(" = {zero}"))).is_some()
    }

    /// `within` is the declaration in which the expression will stand.
    pub fn of(&mut self, ty: ValueType, within: Option<DeclarationId>, edits: &mut Edits) -> Option<String> {
        let types = &self.module.semantics.types;
        if let Some(array) = types.array(ty) {
            let element = self.of(array.element, within, edits)?;
            let elements = vec![element; array.length.filter(|&length| length > 0)? as usize].join(", ");
            return Some(format!("{}({elements})", self.type_name(ty, edits)?));
        }
        let Some(own) = types.structure(ty) else { return Some(format!("{}(0)", ty.numeric()?.name())) };
        match own.name.filter(|_| Some(own.declaration) != within && !own.is_block) {
            Some(name) => self.declare_constant(name, edits),
            None => self.construct(own, edits),
        }
    }

    /// Each scope, and each arm of the driver's `#if`, may have a struct of this name. Each gets the constant.
    fn declare_constant(&mut self, name: Symbol, edits: &mut Edits) -> Option<String> {
        let (module, constant) = (self.module, format!("ndotl_zero_{}", self.module.text(name).trim_matches('_')));
        if self.declared.insert(name) {
            let structs = module.semantics.types.structs.iter().filter(|own| own.name == Some(name) && !own.is_block);
            let values: Option<Vec<_>> = structs.map(|own| Some((own, self.construct(own, edits)?))).collect();
            let Some(values) = values else {
                self.declared.remove(&name);
                return None;
            };
            for (own, value) in values {
                let text = format!(" const {} {constant} = {value};", edits.word(&module.stream, name));
                edits.insert_after(module.tree.declaration(own.declaration).tokens.end - 1, &text);
            }
        }
        Some(constant)
    }

    fn construct(&mut self, own: &Struct, edits: &mut Edits) -> Option<String> {
        let semantics = &self.module.semantics;
        let members = own.members.iter().map(|&member| self.of(semantics.variable(member).ty, None, edits));
        let members = members.collect::<Option<Vec<_>>>().filter(|_| !own.is_block)?;
        Some(format!("{}({})", self.struct_name(own, edits), members.join(", ")))
    }

    fn struct_name(&mut self, own: &Struct, edits: &mut Edits) -> String {
        let Some(name) = own.name else {
            let name = format!("ndotl_struct_{}", own.declaration.index());
            if self.named.insert(own.declaration) {
                let keyword = self.module.tree.declaration(own.declaration).specifier.tokens.start;
                edits.insert_after(keyword, &format!(" {name}"));
            }
            return name;
        };
        edits.word(&self.module.stream, name).to_owned()
    }

    fn type_name(&mut self, array: ValueType, edits: &mut Edits) -> Option<String> {
        let types = &self.module.semantics.types;
        let element = match types.structure(types.innermost(array)) {
            Some(own) => self.struct_name(own, edits),
            None => types.innermost(array).numeric()?.name(),
        };
        Some(element + &types.brackets(array)?)
    }
}

/// WebGL starts every variable at 0, and shaders that were written for it count on that.
pub fn start_variables(module: &Module, edits: &mut Edits) {
    let mut zeros = Zeros::new(module);
    for variable in
        module.variables().filter(|variable| matches!(variable.scope, VariableScope::Global | VariableScope::Local))
    {
        if variable.storage == Storage::None && module.declaration(variable).1.initializer.is_none() {
            zeros.initialize(variable, edits);
        }
    }
}
