//! From files to a typed tree, and from the tree's tokens back to text.
//!
//! ```text
//! preprocess → Stream → parse → SyntaxTree → check → Semantics = Module → Edits → print → Unit
//! ```

pub mod arithmetic;
pub mod builtins;
pub mod check;
pub mod edits;
pub mod limits;
pub mod module;
pub mod parse;
pub mod preprocess;
pub mod print;
pub mod semantics;
pub mod stream;
pub mod tree;
pub mod types;
