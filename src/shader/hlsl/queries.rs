//! What a dialect may ask about the user's functions and structs.

use super::translator::{Translation, Translator};
use super::types::Type;
use crate::diagnostic::{Diagnostic, Place, nearest};

/// A function's name, and where it is named as an entry point.
#[derive(Clone)]
pub struct EntryPoint {
    pub name: String,
    pub place: Place,
}

impl Translator<'_> {
    /// The user's last function of this name, or else the library's.
    pub(super) fn find_function(&self, entry: &EntryPoint) -> Translation<usize> {
        let overloads = self.syntax.stream.names.get(&entry.name).and_then(|name| self.overloads.get(&name));
        overloads.and_then(|own| own.last().copied()).ok_or_else(|| {
            let own = self.functions.iter().filter(|own| !self.syntax.is_library(own.declared));
            let near = nearest(&entry.name, own.map(|own| self.text(own.declared)));
            let error =
                Diagnostic::error(format!("the function `{}` is not found", entry.name)).at(entry.place.clone());
            Diagnostic { help: near.map(|near| format!("did you mean `{near}`?")), ..error }
        })
    }

    pub fn has_function(&self, name: &str) -> bool {
        self.syntax.stream.names.get(name).is_some_and(|name| self.overloads.contains_key(&name))
    }

    pub fn parameter_types(&self, entry: &EntryPoint) -> Translation<Vec<Type>> {
        Ok(self.functions[self.find_function(entry)?].parameters.iter().map(|parameter| parameter.ty).collect())
    }

    /// The name and any semantic of each member of a struct.
    pub fn member_names(&self, ty: Type) -> Vec<(&str, Option<&str>)> {
        let members = ty.structure().into_iter().flat_map(|index| &self.structs[index].members);
        members.map(|member| (self.text(member.token), member.semantic.map(|token| self.text(token)))).collect()
    }

    /// Whether the function, or one that it calls, writes this member of a struct.
    pub fn writes_member(&mut self, entry: &EntryPoint, ty: Type, name: &str) -> Translation<bool> {
        let items = self.reach(&[self.functions[self.find_function(entry)?].item])?;
        let member = ty.structure().zip(self.member_names(ty).iter().position(|(own, _)| *own == name));
        Ok(member.is_some_and(|member| self.members_of(&items, |code| &code.writes).contains(&member)))
    }
}
