//! The types of values.

use ahash::AHashMap;

use super::tree::{ArrayId, DeclarationId, StructId, VariableId};
use crate::shader::source::symbol::Symbol;

/// In the order of implicit conversion: from `Int` on, each converts to the later ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum BaseType {
    Bool,
    Int,
    Uint,
    Float,
    Double,
}

/// A number, a vector or a matrix. A vector is one column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Numeric {
    pub scalar: BaseType,
    pub columns: u8,
    pub rows: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum ValueType {
    /// The text is wrong, or uses something that only the driver knows.
    #[default]
    Unknown,
    Void,
    Numeric(Numeric),
    /// A sampler, an image or a counter, by its name.
    Opaque(Symbol),
    Struct(StructId),
    Array(ArrayId),
}

#[derive(Debug)]
pub struct Struct {
    pub name: Option<Symbol>,
    pub members: Vec<VariableId>,
    pub declaration: DeclarationId,
    /// Whether it is an interface block.
    pub is_block: bool,
    /// How many numbers it holds.
    pub size: u64,
    /// The structs inside one another in it, itself included.
    pub depth: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Array {
    pub element: ValueType,
    /// `None` if it is not stated, or not known.
    pub length: Option<u32>,
}

/// The structs and arrays of one text.
#[derive(Debug, Default)]
pub struct Types {
    pub structs: Vec<Struct>,
    /// Each with its size.
    arrays: Vec<(Array, u64)>,
    array_ids: AHashMap<Array, ArrayId>,
}

const SCALARS: [(BaseType, &str, &str); 5] = [
    (BaseType::Bool, "bool", "b"),
    (BaseType::Int, "int", "i"),
    (BaseType::Uint, "uint", "u"),
    (BaseType::Float, "float", ""),
    (BaseType::Double, "double", "d"),
];

impl BaseType {
    pub fn converts_to(self, other: Self) -> bool {
        self == other || self != Self::Bool && self < other
    }

    pub fn is_integer(self) -> bool {
        matches!(self, Self::Int | Self::Uint)
    }
}

impl Numeric {
    pub const fn vector(scalar: BaseType, rows: u8) -> Self {
        Self { scalar, columns: 1, rows }
    }

    pub fn named(name: &str) -> Option<Self> {
        let side = |digit: u8| (b'2'..=b'4').contains(&digit).then(|| digit - b'0');
        SCALARS.iter().find_map(|&(scalar, own, prefix)| match *name.strip_prefix(prefix)?.as_bytes() {
            _ if name == own => Some(Self::vector(scalar, 1)),
            [b'v', b'e', b'c', rows] => Some(Self::vector(scalar, side(rows)?)),
            [b'm', b'a', b't', columns @ rows] | [b'm', b'a', b't', columns, b'x', rows]
                if scalar >= BaseType::Float =>
            {
                Some(Self { scalar, columns: side(columns)?, rows: side(rows)? })
            }
            _ => None,
        })
    }

    /// By its name in HLSL, whose rows are the columns here. `half` and `fixed` are `float`.
    pub fn named_in_hlsl(name: &str) -> Option<Self> {
        let floats =
            ["float", "half", "fixed", "real", "double", "min16float", "min10float"].map(|own| (own, BaseType::Float));
        let others = [
            ("int", BaseType::Int),
            ("min16int", BaseType::Int),
            ("uint", BaseType::Uint),
            ("min16uint", BaseType::Uint),
            ("bool", BaseType::Bool),
        ];
        let side = |digit: u8| (b'1'..=b'4').contains(&digit).then(|| digit - b'0');
        floats.into_iter().chain(others).find_map(|(own, scalar)| match *name.strip_prefix(own)?.as_bytes() {
            [] => Some(Self::vector(scalar, 1)),
            [size] | [b'1', b'x', size] | [size, b'x', b'1'] => Some(Self::vector(scalar, side(size)?)),
            [rows, b'x', columns] => Some(Self { scalar: BaseType::Float, columns: side(rows)?, rows: side(columns)? }),
            _ => None,
        })
    }

    pub fn name(self) -> String {
        let (_, own, prefix) = SCALARS[self.scalar as usize];
        match (self.columns, self.rows) {
            (1, 1) => own.into(),
            (1, rows) => format!("{prefix}vec{rows}"),
            (columns, rows) if columns == rows => format!("{prefix}mat{rows}"),
            (columns, rows) => format!("{prefix}mat{columns}x{rows}"),
        }
    }

    pub fn count(self) -> usize {
        usize::from(self.columns * self.rows)
    }

    pub fn is_matrix(self) -> bool {
        self.columns > 1
    }

    /// The same shape, of another scalar.
    pub fn of(self, scalar: BaseType) -> Self {
        Self { scalar, ..self }
    }

    pub fn converts_to(self, other: Self) -> bool {
        self.of(other.scalar) == other && self.scalar.converts_to(other.scalar)
    }
}

impl ValueType {
    pub const BOOL: Self = Self::vector(BaseType::Bool, 1);
    pub const INT: Self = Self::vector(BaseType::Int, 1);

    pub const fn vector(scalar: BaseType, rows: u8) -> Self {
        Self::Numeric(Numeric::vector(scalar, rows))
    }

    /// The built-in type that is spelt `text`, whose symbol is `symbol`.
    pub fn built_in(symbol: Symbol, text: &str) -> Option<Self> {
        let has_dimension = |rest: &str| ["1D", "2D", "3D", "Cube", "Buffer"].iter().any(|own| rest.starts_with(own));
        let kinds = ["sampler", "isampler", "usampler", "image", "iimage", "uimage"];
        if symbol == Symbol::VOID {
            Some(Self::Void)
        } else if text == "atomic_uint" || kinds.iter().filter_map(|kind| text.strip_prefix(kind)).any(has_dimension) {
            Some(Self::Opaque(symbol))
        } else {
            Numeric::named(text).map(Self::Numeric)
        }
    }

    pub fn numeric(self) -> Option<Numeric> {
        if let Self::Numeric(numeric) = self { Some(numeric) } else { None }
    }
}

impl Types {
    pub fn array_of(&mut self, element: ValueType, length: Option<u32>) -> ValueType {
        let (array, size) = (Array { element, length }, self.size(element).saturating_mul(length.unwrap_or(1).into()));
        let add = || {
            self.arrays.push((array, size));
            ArrayId::new(self.arrays.len() - 1)
        };
        ValueType::Array(*self.array_ids.entry(array).or_insert_with(add))
    }

    pub fn array(&self, of: ValueType) -> Option<Array> {
        if let ValueType::Array(id) = of { Some(self.arrays[id.index()].0) } else { None }
    }

    pub fn structure(&self, of: ValueType) -> Option<&Struct> {
        if let ValueType::Struct(id) = of { Some(&self.structs[id.index()]) } else { None }
    }

    /// What is left of a type without its `[]`.
    pub fn innermost(&self, mut of: ValueType) -> ValueType {
        while let Some(array) = self.array(of) {
            of = array.element;
        }
        of
    }

    /// An array's lengths as they are written, as in `[2][3]`. `None` if one is not known.
    pub fn brackets(&self, mut of: ValueType) -> Option<String> {
        let mut brackets = String::new();
        while let Some(array) = self.array(of) {
            brackets += &format!("[{}]", array.length?);
            of = array.element;
        }
        Some(brackets)
    }

    /// How many numbers a value holds.
    pub fn size(&self, of: ValueType) -> u64 {
        match of {
            ValueType::Numeric(numeric) => numeric.count() as u64,
            ValueType::Struct(id) => self.structs[id.index()].size,
            ValueType::Array(id) => self.arrays[id.index()].1,
            _ => 1,
        }
    }
}
