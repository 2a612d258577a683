//! The syntax tree. Nodes refer to tokens by their indices in the stream.
//!
//! Expressions lie in one list, each after its operands. So a loop visits an expression of any depth, and dropping
//! one needs no recursion.

use std::ops::Range;

use crate::shader::source::symbol::Symbol;

macro_rules! ids {
    ($($name:ident)*) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(u32);

        impl $name {
            pub fn new(index: usize) -> Self {
                Self(index as u32)
            }

            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

ids! { ExpressionId DeclarationId VariableId FunctionId StructId ArrayId }

#[derive(Debug, Default)]
pub struct SyntaxTree {
    pub expressions: Vec<Expression>,
    /// The arguments of all calls, and the elements of all `{…}` initialisers.
    pub lists: Vec<ExpressionId>,
    pub declarations: Vec<DeclarationSyntax>,
    /// Statements such as `precision highp float;`.
    pub precisions: Vec<Range<usize>>,
    /// Statements that qualify earlier variables, such as `invariant a, b;`.
    pub requalifications: Vec<Range<usize>>,
    /// The tokens that the parser skipped. They are left to the driver.
    pub unread: Vec<Range<usize>>,
    pub errors: Vec<SyntaxError>,
}

#[derive(Clone, Copy, Debug)]
pub struct SyntaxError {
    /// It may lie just beyond the last token.
    pub token: usize,
    /// `None` where a name or an expression was expected.
    pub expected: Option<Symbol>,
}

#[derive(Clone, Copy, Debug)]
pub struct Expression {
    pub kind: ExpressionKind,
    pub start: u32,
    pub end: u32,
    /// The first node of its operands, or itself.
    pub first: ExpressionId,
    /// The nodes on the longest path down from it.
    pub depth: u16,
}

#[derive(Clone, Copy, Debug)]
pub enum ExpressionKind {
    Literal,
    Name,
    /// In round brackets.
    Group(ExpressionId),
    Prefix(Symbol, ExpressionId),
    Postfix(Symbol, ExpressionId),
    /// The comma is an operator too.
    Binary(Symbol, ExpressionId, ExpressionId),
    Assign(Symbol, ExpressionId, ExpressionId),
    Select(ExpressionId, ExpressionId, ExpressionId),
    /// An element, or an array's type such as `float[]`.
    Index(ExpressionId, Option<ExpressionId>),
    /// A member or a swizzle, named by the last token.
    Member(ExpressionId),
    /// `x.length()`
    Length(ExpressionId),
    /// Of the function or the type that the first token names.
    Call(List),
    /// `float[2](a, b)`: the type, and the elements.
    Array(ExpressionId, List),
    /// An initialiser in braces.
    Braces(List),
    /// HLSL's `(T)x`. The second token names the type.
    Cast(ExpressionId),
    /// HLSL's `x.Sample(a, b)`.
    Method(ExpressionId, List),
}

/// A range of [`SyntaxTree::lists`].
#[derive(Clone, Copy, Debug)]
pub struct List(pub u32, pub u32);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Storage {
    #[default]
    None,
    /// A `buffer` too.
    Uniform,
    In,
    Out,
    InOut,
    Attribute,
    Varying,
    Shared,
}

#[derive(Debug, Default)]
pub struct Qualifiers {
    pub tokens: Range<usize>,
    pub storage: Storage,
    pub is_const: bool,
    pub location: Option<ExpressionId>,
}

/// An array's lengths, outermost first. `[]` has none.
pub type Lengths = Vec<Option<ExpressionId>>;

#[derive(Debug)]
pub struct TypeSpecifier {
    pub tokens: Range<usize>,
    /// A struct may have none.
    pub name: Option<usize>,
    pub form: TypeForm,
    pub lengths: Lengths,
}

#[derive(Debug)]
pub enum TypeForm {
    Named,
    Struct(Vec<DeclarationId>),
    /// An interface block, as in `out Data { … } data;`.
    Block(Vec<DeclarationId>),
}

/// Of variables, of members, of one parameter, or of a function's result.
#[derive(Debug)]
pub struct DeclarationSyntax {
    /// With the `;`, if it has one.
    pub tokens: Range<usize>,
    pub qualifiers: Qualifiers,
    pub specifier: TypeSpecifier,
    pub declarators: Vec<Declarator>,
}

#[derive(Debug)]
pub struct Declarator {
    /// The name, with any `[]` after it.
    pub tokens: Range<usize>,
    pub lengths: Lengths,
    /// The token of HLSL's `: SEMANTIC`.
    pub semantic: Option<usize>,
    pub initializer: Option<ExpressionId>,
}

#[derive(Debug)]
pub struct FunctionSyntax {
    pub name: usize,
    pub result: DeclarationId,
    pub parameters: Vec<DeclarationId>,
    /// The token of HLSL's `: SEMANTIC`.
    pub semantic: Option<usize>,
    /// A prototype has none.
    pub body: Option<Vec<Statement>>,
}

/// What stands in a function, or at the top of a file.
#[derive(Debug)]
pub enum Statement {
    Declaration(DeclarationId),
    Function(Box<FunctionSyntax>),
    Expression(ExpressionId),
    Block(Vec<Statement>),
    /// The `if` and each `else if`, then the `else`.
    If(Vec<(ExpressionId, Statement)>, Option<Box<Statement>>),
    /// Its keyword, then the head's parts and the body in the order written.
    Loop(Symbol, Vec<Statement>),
    Switch(ExpressionId, Box<Statement>),
    Case(ExpressionId),
    Return(Option<ExpressionId>),
    Discard,
    /// `break`, `continue` or `default`.
    Keyword(Symbol),
    /// One that does nothing, such as `;`.
    Other,
    Unread(Range<usize>),
}

impl Expression {
    pub fn tokens(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl SyntaxTree {
    pub fn expression(&self, id: ExpressionId) -> &Expression {
        &self.expressions[id.index()]
    }

    pub fn declaration(&self, id: DeclarationId) -> &DeclarationSyntax {
        &self.declarations[id.index()]
    }

    pub fn list(&self, list: List) -> &[ExpressionId] {
        &self.lists[list.0 as usize..list.1 as usize]
    }

    pub fn operands(&self, kind: ExpressionKind) -> impl Iterator<Item = ExpressionId> {
        use ExpressionKind::*;
        let (own, list) = match kind {
            Literal | Name => ([None; 3], &[][..]),
            Group(a) | Prefix(_, a) | Postfix(_, a) | Member(a) | Length(a) | Cast(a) => {
                ([Some(a), None, None], &[][..])
            }
            Method(a, list) => ([Some(a), None, None], self.list(list)),
            Index(a, b) => ([Some(a), b, None], &[][..]),
            Binary(_, a, b) | Assign(_, a, b) => ([Some(a), Some(b), None], &[][..]),
            Select(a, b, c) => ([Some(a), Some(b), Some(c)], &[][..]),
            Call(list) | Array(_, list) | Braces(list) => ([None; 3], self.list(list)),
        };
        own.into_iter().flatten().chain(list.iter().copied())
    }

    /// The nodes of an expression, each after its operands.
    pub fn nodes(&self, root: ExpressionId) -> impl Iterator<Item = ExpressionId> + use<> {
        (self.expression(root).first.index()..=root.index()).map(ExpressionId::new)
    }

    /// The expression inside any round brackets.
    pub fn ungrouped(&self, mut id: ExpressionId) -> ExpressionId {
        while let ExpressionKind::Group(inner) = self.expression(id).kind {
            id = inner;
        }
        id
    }

    /// From the declarator's name to the end of its initialiser.
    pub fn declarator_tokens(&self, declarator: &Declarator) -> Range<usize> {
        let end = declarator.initializer.map_or(declarator.tokens.end, |value| self.expression(value).tokens().end);
        declarator.tokens.start..end
    }
}
