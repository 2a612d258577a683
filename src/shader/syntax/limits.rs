//! The sizes past which a shader is refused before a driver sees it. Drivers crash, or take gigabytes, on far more.

/// Tokens in a stage's text, once includes and macros are expanded.
pub const TOKENS: usize = 1 << 20;
/// Bytes in those tokens. `##` and long names make a few tokens large.
pub const TOKEN_BYTES: usize = 16 << 20;
/// Bytes that the translation of one HLSL program may make on the way.
pub const TRANSLATED_BYTES: usize = 16 << 20;
/// Tokens that expansion may handle on the way. Macros can do much work and give nothing.
pub const EXPANSION_WORK: usize = 8 * TOKENS;
/// Tokens in one statement that the tree says nothing about: unparsed text, and the driver's own macro expansions.
pub const UNREAD_TOKENS: usize = 2 * EXPRESSION_DEPTH;

pub const INCLUDE_DEPTH: usize = 64;
pub const INCLUDES: usize = 4096;
pub const INCLUDE_BYTES: usize = 16 << 20;

/// Brackets, blocks and macro calls inside one another. This bounds every recursion in the front end.
pub const NESTING: usize = 256;
/// Operators on the longest path through an expression, as in a sum; also the arms of an `else if` chain.
pub const EXPRESSION_DEPTH: usize = 2048;

/// Numbers in one array or struct.
pub const TYPE_SIZE: u64 = 1 << 16;
/// Numbers in all variables together.
pub const VARIABLES_SIZE: u64 = 1 << 20;
/// Members of one struct, parameters of one macro, and definitions of one macro under the driver's conditions.
pub const MEMBERS: usize = 1024;
/// Structs inside one another.
pub const STRUCT_DEPTH: usize = 32;
pub const OVERLOADS: usize = 256;

/// Operations in a function once every call in it is inlined, as drivers do.
pub const INLINED_SIZE: u64 = 1 << 19;
/// Operations in a row that each need the result of the last, with calls inlined.
pub const CHAIN: usize = 8192;
/// Functions that call one another in a chain.
pub const CALL_DEPTH: usize = 256;

/// Further errors of the preprocessor are dropped.
pub const ERRORS: usize = 10;
