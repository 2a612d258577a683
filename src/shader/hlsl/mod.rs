//! A typed translator from HLSL to GLSL, on the same preprocessor and parser as GLSL.
//!
//! It finds every mistake itself, in HLSL's words, so a driver only sees valid text. Each stage gets what its entry
//! point reaches, as tokens that still know the user's lines.
//!
//! `floatRxC` becomes `matRxC`, so a row of HLSL is a column of GLSL, and `mul(a, b)` is `b * a`.

mod calls;
mod conversions;
mod declarations;
mod expressions;
mod functions;
mod globals;
mod hints;
mod intrinsics;
mod link;
mod members;
mod operators;
mod queries;
mod slots;
mod stages;
mod statements;
mod syntax;
mod translator;
mod types;

pub use self::queries::EntryPoint;
pub use self::stages::Translated;
pub use self::syntax::Syntax;
pub use self::translator::{Translator, Watches};
pub use self::types::{Element, Type};
