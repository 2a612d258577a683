//! One stage's text as a typed tree, and the questions that are asked of it.

use std::ops::Range;

use ahash::AHashMap;

use super::check::check;
use super::parse::{Language, parse};
use super::semantics::{Function, Referent, Semantics, Variable, VariableScope, stand_in_name};
use super::stream::{Section, Stream};
use super::tree::{
    DeclarationSyntax, Declarator, ExpressionId, ExpressionKind, Statement, Storage, SyntaxTree, VariableId,
};
use super::types::ValueType;
use crate::diagnostic::Diagnostic;
use crate::shader::source::lexer::{Token, TokenKind};
use crate::shader::source::symbol::Symbol;

/// A text that has been parsed. Its functions tell its dialect, and so what the host declares for it.
pub struct Parsed {
    pub stream: Stream,
    pub section: Section,
    tree: SyntaxTree,
    statements: Vec<Statement>,
}

#[derive(Debug)]
pub struct Module {
    /// The text's own tokens come first, then those of the host's declarations.
    pub stream: Stream,
    /// The text's own part of the stream.
    pub section: Section,
    pub tree: SyntaxTree,
    /// The top level: what the host declares, then the text's own.
    pub statements: Vec<Statement>,
    pub semantics: Semantics,
    /// By the index of a word.
    presence: Vec<Presence>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Presence {
    Absent,
    InTree,
    /// It stands where the tree does not reach, so anything may happen to it there.
    Unread,
}

impl Parsed {
    pub fn new(stream: Stream, section: Section) -> Result<Self, Diagnostic> {
        let mut tree = SyntaxTree::default();
        let statements = parse(&stream, section.tokens.clone(), Language::Glsl, &mut tree)?;
        Ok(Self { stream, section, tree, statements })
    }

    /// Whether the text defines this function, or may do so where the parser cannot read it.
    pub fn may_define(&self, name: &str) -> bool {
        let Some(name) = self.stream.names.get(name) else { return false };
        let is_head = |at: usize| {
            self.stream.symbol(at) == name
                && self.stream.symbol(at + 1) == Symbol::OPEN_PAREN
                && self.stream.tokens.get(at.wrapping_sub(1)).is_some_and(|before| before.kind == TokenKind::Name)
        };
        let is_definition = |statement: &Statement| matches!(statement, Statement::Function(own) if own.body.is_some() && self.stream.symbol(own.name) == name);
        self.statements.iter().any(is_definition)
            || self.tree.unread.iter().flat_map(Range::clone).any(is_head)
            || driver_words(&self.stream, &self.section).contains(&name)
    }

    pub fn mentions(&self, word: Symbol) -> bool {
        self.stream.tokens[self.section.tokens.clone()].iter().any(|token| token.symbol == word)
            || driver_words(&self.stream, &self.section).contains(&word)
    }

    /// `host` is the part of the stream that holds what the host declares before the text.
    pub fn check(mut self, host: Range<usize>) -> Result<Module, Diagnostic> {
        let mut declarations = parse(&self.stream, host, Language::Glsl, &mut self.tree)?;
        let Self { stream, section, tree, statements } = self;
        let semantics = check(&stream, &tree, &[&declarations, &statements])?;
        let mut presence = vec![Presence::Absent; stream.names.count()];
        stream.tokens[section.tokens.clone()]
            .iter()
            .for_each(|token| presence[token.symbol.index()] = Presence::InTree);
        let unread = tree.unread.iter().flat_map(Range::clone).map(|token| stream.symbol(token));
        unread.chain(driver_words(&stream, &section)).for_each(|word| presence[word.index()] = Presence::Unread);
        declarations.extend(statements);
        Ok(Module { stream, section, tree, statements: declarations, semantics, presence })
    }
}

/// The words that the driver's own expansions may bring into the code.
fn driver_words(stream: &Stream, section: &Section) -> Vec<Symbol> {
    if !section.has_driver_macros {
        return Vec::new();
    }
    let mut bodies: AHashMap<Symbol, Vec<&[Token]>> = AHashMap::new();
    stream.macros(section).for_each(|(name, body)| bodies.entry(name).or_default().push(body));
    let calls = stream.tokens[section.tokens.clone()].iter().filter(|token| token.has(Token::DRIVER_MACRO));
    let (mut words, mut done) = (Vec::from_iter(calls.map(|token| token.symbol)), 0);
    while let Some(word) = words.get(done) {
        let brought = bodies.remove(word).into_iter().flatten().flatten();
        words.extend(brought.map(|token| token.symbol));
        done += 1;
    }
    words
}

impl Module {
    pub fn text(&self, word: Symbol) -> &str {
        self.stream.names.text(word)
    }

    /// Whether a token is the text's own, and not the host's.
    pub fn is_own(&self, token: usize) -> bool {
        self.section.tokens.contains(&token)
    }

    /// The words of the code, with its macros expanded.
    pub fn words(&self) -> impl Iterator<Item = (Symbol, &str)> {
        self.stream.names.iter().filter(|(word, _)| self.presence[word.index()] != Presence::Absent)
    }

    pub fn mentions(&self, word: &str) -> bool {
        self.stream.names.get(word).is_some_and(|word| self.presence[word.index()] != Presence::Absent)
    }

    /// Whether the code may name a member, of any struct, by this word.
    pub fn mentions_member(&self, word: &str) -> bool {
        let Some(word) = self.stream.names.get(word).filter(|_| self.mentions(word)) else { return false };
        let is_member = |token: usize| self.stream.symbol(token) == word && self.stream.text(token - 1) == ".";
        self.is_unread(word) || self.section.tokens.clone().skip(1).any(is_member)
    }

    pub fn first_token(&self, word: &str) -> Option<usize> {
        let word = self.stream.names.get(word)?;
        self.section.tokens.clone().find(|&token| self.stream.symbol(token) == word)
    }

    /// Whether a word stands where the tree does not reach: in unparsed text, or in a macro that the driver expands.
    pub fn is_unread(&self, word: Symbol) -> bool {
        self.presence[word.index()] == Presence::Unread
    }

    /// Whether the code uses this name without declaring it, as it does a built-in variable.
    pub fn uses_undeclared(&self, name: &str) -> bool {
        let is_named = |name| self.semantics.undeclared.iter().any(|&token| self.stream.symbol(token) == name);
        self.stream.names.get(name).is_some_and(|name| is_named(name) || self.is_unread(name))
    }

    pub fn defines_macro(&self, name: &str) -> bool {
        self.stream.macros(&self.section).any(|(own, _)| self.text(own) == name)
    }

    /// The text's own variables, in every scope.
    pub fn variables(&self) -> impl Iterator<Item = &Variable> {
        self.semantics.variables.iter().filter(|variable| self.is_own(variable.token))
    }

    /// The variables that the stage shares with the host or with another stage. A block counts by its members.
    pub fn interface(&self) -> impl Iterator<Item = &Variable> {
        let types = &self.semantics.types;
        self.variables().filter(move |variable| {
            !matches!(variable.storage, Storage::None | Storage::Shared)
                && matches!(variable.scope, VariableScope::Global | VariableScope::Member(_))
                && types.structure(types.innermost(variable.ty)).is_none_or(|own| !own.is_block)
        })
    }

    pub fn uniforms(&self) -> impl Iterator<Item = &Variable> {
        self.interface().filter(|variable| variable.storage == Storage::Uniform)
    }

    /// The variable that holds the interface block of this member, if the block has one.
    pub fn block_instance(&self, member: &Variable) -> Option<&Variable> {
        let VariableScope::Member(block) = member.scope else { return None };
        // A block's instance is declared right after its members.
        let last = self.semantics.types.structs[block.index()].members.last()?;
        let next = self.semantics.variables.get(last.index() + 1)?;
        (self.semantics.types.innermost(next.ty) == ValueType::Struct(block)).then_some(next)
    }

    pub fn global(&self, name: &str) -> Option<&Variable> {
        let name = self.stream.names.get(name)?;
        self.variables().find(|variable| variable.name == name && variable.scope == VariableScope::Global)
    }

    /// The variable that a stage file declares in the place of a name that the text uses and does not declare.
    pub fn stand_in(&self, name: &str) -> Option<VariableId> {
        let name = self.stream.names.get(&stand_in_name(name))?;
        let mut hosts = self.semantics.variables.iter().take_while(|own| !self.is_own(own.token));
        hosts.position(|own| own.name == name && own.scope == VariableScope::Global).map(VariableId::new)
    }

    pub fn is_driver_macro(&self, token: usize) -> bool {
        self.stream.tokens[token].has(Token::DRIVER_MACRO)
    }

    /// Errs towards `true`.
    pub fn uses(&self, variable: &Variable) -> bool {
        variable.is_used || self.is_unread(variable.name)
    }

    pub fn declaration(&self, variable: &Variable) -> (&DeclarationSyntax, &Declarator) {
        let declaration = self.tree.declaration(variable.declaration);
        (declaration, &declaration.declarators[variable.declarator])
    }

    /// The name of a variable's type, without any `[]`.
    pub fn type_name(&self, variable: &Variable) -> &str {
        self.declaration(variable).0.specifier.name.map_or("", |token| self.stream.text(token))
    }

    /// How a type is written. `None` for one that has no name or no known length.
    pub fn spell_type(&self, ty: ValueType) -> Option<String> {
        let types = &self.semantics.types;
        let name = match types.innermost(ty) {
            ValueType::Numeric(numeric) => numeric.name(),
            ValueType::Void => "void".into(),
            ValueType::Opaque(name) => self.text(name).into(),
            other => self.text(types.structure(other)?.name?).into(),
        };
        Some(name + &types.brackets(ty)?)
    }

    /// The overloads that the text itself declares or defines.
    pub fn functions(&self) -> impl Iterator<Item = &Function> {
        self.semantics.functions.iter().filter(|function| function.heads.iter().any(|head| self.is_own(head.token)))
    }

    pub fn overloads(&self, name: &str) -> impl Iterator<Item = &Function> {
        let name = self.stream.names.get(name);
        self.functions().filter(move |function| Some(function.name) == name)
    }

    /// Each call of a function: its name, what it means, and the call.
    pub fn calls(&self) -> impl Iterator<Item = (Symbol, Referent, ExpressionId)> {
        let name = |call| self.stream.symbol(self.tree.expression(call).start as usize);
        self.semantics.calls.iter().map(move |&call| (name(call), self.semantics.value(call).referent, call))
    }

    pub fn arguments(&self, call: ExpressionId) -> &[ExpressionId] {
        if let ExpressionKind::Call(list) = self.tree.expression(call).kind { self.tree.list(list) } else { &[] }
    }
}
