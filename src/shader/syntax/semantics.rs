//! What the type checker finds out about a tree: each expression's type, and what each name refers to.

use super::tree::{DeclarationId, ExpressionId, ExpressionKind, FunctionId, Storage, StructId, SyntaxTree, VariableId};
use super::types::{Numeric, Types, ValueType};
use crate::shader::source::symbol::Symbol;

#[derive(Debug, Default)]
pub struct Semantics {
    pub types: Types,
    /// One for each expression of the tree.
    pub values: Vec<TypedValue>,
    /// Each expression that is converted implicitly, with what it becomes. Inner ones come first.
    pub conversions: Vec<(ExpressionId, Numeric)>,
    pub variables: Vec<Variable>,
    pub(super) variables_by_token: ahash::AHashMap<usize, VariableId>,
    pub functions: Vec<Function>,
    /// Each call that is not a constructor's.
    pub calls: Vec<ExpressionId>,
    /// The tokens of names that nothing declares, and of the `gl_` variables.
    pub undeclared: Vec<usize>,
    pub has_loops: bool,
    pub discards: bool,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct TypedValue {
    pub ty: ValueType,
    pub referent: Referent,
}

/// What a name, a member or a call refers to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Referent {
    #[default]
    None,
    Variable(VariableId),
    Function(FunctionId),
    BuiltIn,
    /// A constructor, or the name of a type before `[`.
    Type,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VariableScope {
    Global,
    Local,
    Parameter,
    /// Of a struct or of an interface block.
    Member(StructId),
}

/// A scalar's or a vector's components. Bools are 0 and 1.
pub type Constant = [f64; 4];

#[derive(Debug)]
pub struct Variable {
    /// The token of its name.
    pub token: usize,
    pub name: Symbol,
    pub ty: ValueType,
    /// A block's members have the block's.
    pub storage: Storage,
    pub scope: VariableScope,
    pub declaration: DeclarationId,
    /// Which of the declaration's declarators it is.
    pub declarator: usize,
    pub location: Option<u32>,
    /// The value of a `const`, where it can be worked out.
    pub constant: Option<Constant>,
    /// The same for a uniform's initialiser.
    pub default: Option<Constant>,
    /// Whether an expression refers to it.
    pub is_used: bool,
    /// Whether an expression assigns to it, or hands it to something that may.
    pub is_written: bool,
}

/// One overload, with its prototypes and its definition.
#[derive(Debug)]
pub struct Function {
    pub name: Symbol,
    pub result: ValueType,
    /// Each with whether it is `out` or `inout`.
    pub parameters: Vec<(ValueType, bool)>,
    pub heads: Vec<Head>,
    /// The values of its `return` statements.
    pub returns: Vec<ExpressionId>,
    /// The functions that it calls, once for each call, with the call's token.
    pub callees: Vec<(FunctionId, usize)>,
    /// The whole expressions of its body, in order.
    pub expressions: Vec<ExpressionId>,
    /// The operations in its own body.
    pub size: u64,
}

#[derive(Debug)]
pub struct Head {
    /// The token of its name.
    pub token: usize,
    pub parameters: Vec<DeclarationId>,
    /// For a definition: each parameter's variable, if it has a name.
    pub variables: Option<Vec<Option<VariableId>>>,
}

/// Put before a name of the user's that the driver would take for something else.
pub const OWN: &str = "ndotl_own_";

/// What a stage file calls the variable that it declares for a `gl_` name that core GLSL has lost, or for one of three.js's.
pub fn stand_in_name(name: &str) -> String {
    name.strip_prefix("gl_").map_or_else(|| format!("{OWN}{name}"), |rest| format!("ndotl_{rest}"))
}

impl Semantics {
    /// The variable whose name is this token.
    pub fn declared_at(&self, token: usize) -> Option<VariableId> {
        self.variables_by_token.get(&token).copied()
    }

    pub fn value(&self, expression: ExpressionId) -> TypedValue {
        self.values[expression.index()]
    }

    pub fn variable(&self, id: VariableId) -> &Variable {
        &self.variables[id.index()]
    }

    /// The variable that a place such as `a.b[1]` is a part of.
    pub fn variable_at(&self, tree: &SyntaxTree, mut place: ExpressionId) -> Option<VariableId> {
        use ExpressionKind::{Group, Index, Member};
        while let Group(inner) | Member(inner) | Index(inner, _) = tree.expression(place).kind {
            place = inner;
        }
        if let Referent::Variable(variable) = self.value(place).referent { Some(variable) } else { None }
    }

    pub fn function(&self, id: FunctionId) -> &Function {
        &self.functions[id.index()]
    }
}

impl Function {
    pub fn definition(&self) -> Option<&Head> {
        self.heads.iter().find(|head| head.variables.is_some())
    }
}
