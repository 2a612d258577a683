//! The translator's state: what has been declared, and the GLSL made of it so far.

use ahash::AHashMap;

use super::syntax::Syntax;
use super::types::{Element, MemberId, Type, Value};
use crate::diagnostic::{Diagnostic, Place};
use crate::shader::rewrite::names::OWN;
use crate::shader::source::symbol::Symbol;
use crate::shader::syntax::builtins;
use crate::shader::syntax::tree::{Declarator, ExpressionId, FunctionSyntax};
use crate::shader::syntax::types::{BaseType, Numeric};

pub type Translation<T = ()> = Result<T, Diagnostic>;

/// Each `watch(x)` of a shader, by its place, with the text of `x`. Passes that share one share its index.
pub type Watches = Vec<(Place, String)>;

/// Words that HLSL leaves free and GLSL does not, beside the names of its types and functions.
const RESERVED: &str = "main attribute varying layout centroid flat smooth noperspective patch sample subroutine invariant \
    precise lowp mediump highp precision buffer shared coherent volatile restrict readonly writeonly common partition \
    active asm class union enum typedef template this resource goto inline noinline public static extern external \
    interface long short double half fixed unsigned superp input output filter sizeof cast namespace using packed \
    row_major hvec2 hvec3 hvec4 fvec2 fvec3 fvec4 atomic_uint in out inout uniform const struct void";

pub struct Translator<'a> {
    pub(super) syntax: &'a Syntax,
    /// The type in which the host sets a uniform, where that is not up to the declaration.
    pub(super) fed_type: &'a dyn Fn(&str) -> Option<Type>,
    pub(super) watches: &'a mut Watches,
    pub warnings: Vec<Diagnostic>,
    pub(super) items: Vec<Item<'a>>,
    pub(super) structs: Vec<Struct>,
    pub(super) functions: Vec<Function<'a>>,
    /// Each name's meanings, with the token from which each holds. A user's name hides the library's.
    pub(super) globals: AHashMap<Symbol, Vec<(usize, Global)>>,
    pub(super) overloads: AHashMap<Symbol, Vec<usize>>,
    /// The function made of a generic one for a type.
    pub(super) instances: AHashMap<(usize, Numeric), usize>,
    /// The item and the type of each GLSL uniform.
    pub(super) uniforms: AHashMap<String, (usize, Type)>,
    pub(super) locals: Vec<AHashMap<Symbol, Value>>,
    /// What is being translated.
    pub(super) code: Code,
    pub(super) function: Option<usize>,
    /// The token at which errors are reported, and from which the present line comes.
    pub(super) at: usize,
    /// The bytes of GLSL made so far.
    pub(super) bytes: usize,
}

/// A struct, a global or a function. A stage gets only those that it reaches.
pub struct Item<'a> {
    pub token: usize,
    pub code: Code,
    pub waiting: Option<Waiting<'a>>,
}

/// What an item is still to be made from.
pub enum Waiting<'a> {
    Function(usize),
    Global { value: Value, declarator: &'a Declarator, is_uniform: bool },
}

#[derive(Default)]
pub struct Code {
    /// Each with the token that it comes from.
    pub lines: Vec<(String, usize)>,
    /// What runs before the entry point, to give a global its value.
    pub setup: Option<String>,
    pub uses: Vec<usize>,
    pub reads: Vec<MemberId>,
    pub writes: Vec<MemberId>,
    pub watches: Vec<usize>,
    /// The token of something that only a fragment stage can do.
    pub fragment_only: Option<usize>,
}

#[derive(Clone)]
pub enum Global {
    Type(Type),
    /// With its item, unless the host declares it.
    Variable(Value, Option<usize>),
}

pub struct Struct {
    pub name: String,
    pub glsl: String,
    pub members: Vec<Variable>,
    pub item: usize,
    /// The numbers in it, and the structs inside one another.
    pub size: u64,
    pub depth: usize,
    /// Whether it only wraps an array, as the element of another. GLSL 3.3 has no arrays of arrays.
    pub is_row: bool,
}

/// A member, a parameter or a function's result.
#[derive(Clone)]
pub struct Variable {
    pub token: usize,
    pub ty: Type,
    pub semantic: Option<usize>,
    pub is_flat: bool,
    pub is_input: bool,
    pub is_output: bool,
    pub default: Option<ExpressionId>,
}

#[derive(Clone)]
pub struct Function<'a> {
    pub syntax: &'a FunctionSyntax,
    /// The token from which it can be called.
    pub declared: usize,
    pub glsl: String,
    pub result: Variable,
    pub parameters: Vec<Variable>,
    pub item: usize,
    /// What `genType` stands for in it.
    pub generic: Option<Numeric>,
}

/// A name of the user's as the driver gets it.
pub fn glsl_name(name: &str) -> String {
    let is_taken = RESERVED.split(' ').any(|word| word == name)
        || ["gl_", "GL_", "ndotl_", "NDOTL_", "sampler", "isampler", "usampler", "image", "iimage", "uimage"]
            .iter()
            .any(|start| name.starts_with(start))
        || Numeric::named(name).is_some()
        || !builtins::function(name).is_empty();
    if is_taken { format!("{OWN}{name}") } else { name.to_owned() }
}

impl<'a> Translator<'a> {
    pub(super) fn text(&self, token: usize) -> &'a str {
        self.syntax.stream.text(token)
    }

    pub(super) fn symbol(&self, token: usize) -> Symbol {
        self.syntax.stream.symbol(token)
    }

    pub(super) fn error_at(&self, token: usize, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(self.syntax.stream.place(token))
    }

    pub(super) fn error(&self, message: impl Into<String>) -> Diagnostic {
        self.error_at(self.at, message)
    }

    pub(super) fn warn(&mut self, token: usize, message: String, help: impl Into<String>) {
        self.warnings.push(Diagnostic::warning(message).at(self.syntax.stream.place(token)).help(help));
    }

    pub(super) fn line(&mut self, text: impl Into<String>) {
        self.code.lines.push((text.into(), self.at));
    }

    pub(super) fn add_item(&mut self, token: usize, code: Code, waiting: Option<Waiting<'a>>) -> usize {
        self.items.push(Item { token, code, waiting });
        self.items.len() - 1
    }

    /// What the name at `token` means there.
    pub(super) fn global(&self, token: usize) -> Option<&Global> {
        let meanings = self.globals.get(&self.symbol(token))?;
        meanings[..meanings.partition_point(|(from, _)| *from < token)].last().map(|(_, global)| global)
    }

    pub(super) fn find_type(&self, token: usize) -> Option<Type> {
        match (self.global(token), self.text(token)) {
            (Some(Global::Type(ty)), _) => Some(*ty),
            (_, "genType") if self.syntax.is_library(token) => {
                let generic = self.function.and_then(|function| self.functions[function].generic);
                Some(generic.map_or(Element::Generic, Element::Numeric).into())
            }
            (_, name) => Element::named(name).map(Type::from),
        }
    }

    /// A type in GLSL. The present item needs its struct from here on.
    pub(super) fn spell(&mut self, ty: Type) -> String {
        let name = match ty.element {
            Element::Void | Element::Generic => "void".into(),
            Element::Numeric(numeric) => numeric.name(),
            Element::Struct(index) => {
                self.code.uses.push(self.structs[index].item);
                self.structs[index].glsl.clone()
            }
            Element::Texture2D | Element::Cube => "sampler2D".into(),
            Element::Texture3D => "sampler3D".into(),
            Element::SamplerState => "int".into(),
        };
        ty.length.map_or(name.clone(), |length| format!("{name}[{length}]"))
    }

    /// A type in HLSL, for a message.
    pub fn describe(&self, ty: Type) -> String {
        let name = match ty.element {
            Element::Numeric(Numeric { scalar, columns, rows }) => {
                let scalar = Numeric::vector(scalar.min(BaseType::Float), 1).name();
                match (columns, rows) {
                    (1, 1) => scalar,
                    (1, _) => format!("{scalar}{rows}"),
                    _ => format!("{scalar}{columns}x{rows}"),
                }
            }
            Element::Struct(index) => self.structs[index].name.clone(),
            Element::Void => "void".into(),
            Element::Generic => "floatN".into(),
            Element::Texture2D => "sampler2D".into(),
            Element::Texture3D => "sampler3D".into(),
            Element::Cube => "samplerCUBE".into(),
            Element::SamplerState => "SamplerState".into(),
        };
        let (element, inner) = name.split_at(name.find('[').unwrap_or(name.len()));
        ty.length.map_or(name.clone(), |length| format!("{element}[{length}]{inner}"))
    }

    /// How many numbers a value holds.
    pub(super) fn size(&self, ty: Type) -> u64 {
        let element = match ty.element {
            Element::Numeric(numeric) => numeric.count() as u64,
            Element::Struct(index) => self.structs[index].size,
            _ => 1,
        };
        element * u64::from(ty.length.unwrap_or(1))
    }
}
