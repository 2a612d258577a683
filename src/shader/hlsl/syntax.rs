//! HLSL that has been preprocessed and parsed, and the errors of those steps.

use crate::diagnostic::Diagnostic;
use crate::shader::source::file::{Address, File};
use crate::shader::source::lexer::TokenKind;
use crate::shader::source::symbol::Symbol;
use crate::shader::syntax::parse::{Language, parse};
use crate::shader::syntax::stream::{RunContent, Section, Stream};
use crate::shader::syntax::tree::{Statement, SyntaxError, SyntaxTree};

pub struct Syntax {
    pub stream: Stream,
    pub section: Section,
    pub tree: SyntaxTree,
    pub statements: Vec<Statement>,
}

impl Syntax {
    pub fn parse(stream: Stream, section: Section) -> Result<Self, Diagnostic> {
        refuse_directives(&stream)?;
        let mut tree = SyntaxTree::default();
        let statements = parse(&stream, section.tokens.clone(), Language::Hlsl, &mut tree)?;
        match tree.errors.iter().min_by_key(|error| error.token) {
            Some(error) => Err(syntax_error(&stream, *error)),
            None => Ok(Self { stream, section, tree, statements }),
        }
    }

    /// Whether a file is ndotl's own text, whose functions are translated only when they are called.
    pub fn is_library_file(file: &File) -> bool {
        match &file.text.address {
            Address::Library(path) => path.starts_with("unity"),
            Address::Disk(_) => file.text.name.starts_with('<'),
        }
    }

    pub fn is_library(&self, token: usize) -> bool {
        Self::is_library_file(self.stream.origin(token).0)
    }
}

/// No driver will see a directive, so one that the preprocessor could not follow is a mistake.
fn refuse_directives(stream: &Stream) -> Result<(), Diagnostic> {
    for run in &stream.runs {
        let RunContent::Directive(_, words) = &run.content else { continue };
        let message = match (words[0].symbol, stream.names.text(words[0].symbol)) {
            (Symbol::DEFINE | Symbol::UNDEF | Symbol::PRAGMA, _) | (_, "warning") => continue,
            // URP's files of this kind serve instancing and rendering layers, of which there are none.
            (_, "include_with_pragmas")
                if words.get(1).is_some_and(|name| stream.names.text(name.symbol).starts_with("\"Packages/")) =>
            {
                continue;
            }
            (Symbol::IF | Symbol::IFDEF | Symbol::IFNDEF, _) => "invalid or unsupported condition".into(),
            (_, name) => format!("invalid preprocessor command `{name}`"),
        };
        return Err(Diagnostic::error(message).at(stream.spelling(words[0])));
    }
    Ok(())
}

fn syntax_error(stream: &Stream, SyntaxError { token, expected }: SyntaxError) -> Diagnostic {
    let is_users = |token: usize| token < stream.tokens.len() && !Syntax::is_library_file(stream.origin(token).0);
    let before = token.saturating_sub(1).min(stream.tokens.len() - 1);
    let wanted = expected.map(|symbol| stream.names.text(symbol));
    if !is_users(token) && (is_users(before) || token >= stream.tokens.len()) {
        let error = Diagnostic::error("syntax error: the code ends too early").at(stream.place(before));
        return error.help(wanted.map_or("a statement is not finished".into(), |own| format!("a `{own}` is missing")));
    }
    // A struct that lacks its `;` takes the next type for a variable's name.
    let brace = (token.saturating_sub(2)..token).find(|&at| stream.symbol(at) == Symbol::CLOSE_BRACE);
    match (expected, brace) {
        (Some(Symbol::SEMICOLON), Some(brace)) if stream.tokens[token].kind == TokenKind::Name => {
            let error = Diagnostic::error("syntax error: missing `;` after `}`").at(stream.place(brace));
            error.help("a struct ends in `};`")
        }
        (Some(Symbol::SEMICOLON), _) if stream.tokens[before].line < stream.tokens[token].line => {
            Diagnostic::error(format!("syntax error: missing `;` after `{}`", stream.text(before)))
                .at(stream.place(before))
        }
        _ => {
            let error = Diagnostic::error(format!("syntax error: unexpected token `{}`", stream.text(token)));
            Diagnostic { help: wanted.map(|own| format!("a `{own}` may be missing before it")), ..error }
                .at(stream.place(token))
        }
    }
}
