//! The preprocessor: includes, conditions and macros.
//!
//! A condition that only the driver can decide, such as an extension's macro, is passed on with all its arms.

mod condition;
mod expand;
mod macros;
mod output;

use std::ffi::OsString;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use ahash::AHashMap;

use self::macros::{Macro, MacroState};
use self::output::{Chain, StreamWriter};
use super::limits;
use super::stream::{Directive, Extension, Section, Stream};
use crate::diagnostic::{Diagnostic, Place};
use crate::shader::source::file::File;
use crate::shader::source::lexer::{Token, TokenKind};
use crate::shader::source::symbol::Symbol;

/// What the preprocessor needs from outside the text.
pub trait Environment {
    /// The file that `from` includes as `name`: nothing if there is none, or the reason why it cannot be read.
    fn include(&mut self, from: &File, name: &str) -> Result<Option<Arc<File>>, String>;

    /// Adds a hint to the error for an include that is missing.
    fn explain_missing(&self, name: &str, error: Diagnostic) -> Diagnostic;

    /// The error for a character that no compiler accepts.
    fn explain_stray(&self, stray: char, place: Place) -> Diagnostic;

    /// Whether a macro may be defined again as something else, as in HLSL.
    fn allows_redefinition(&self) -> bool {
        false
    }
}

pub struct Predefined<'a> {
    /// Macros that the driver has too. Each value counts as one number.
    pub macros: &'a [(String, String)],
    /// Tells the names that somebody else may define: the driver, the host, or whoever runs an export.
    pub is_open: &'a dyn Fn(&str) -> bool,
}

/// Appends the files' text to the stream, as one text.
pub fn preprocess(
    stream: &mut Stream,
    files: &[Arc<File>],
    predefined: &Predefined,
    environment: &mut dyn Environment,
) -> Result<Section, Vec<Diagnostic>> {
    let mut output = StreamWriter::new(stream, predefined.is_open);
    for (name, value) in predefined.macros {
        let [name, symbol] = [name, value].map(|text| output.stream.names.intern(text));
        let body = vec![Token { symbol, offset: 0, line: 0, file: 0, kind: TokenKind::Number, flags: 0 }];
        output.macros.set(name, MacroState::Defined(Rc::new(Macro { parameters: None, body })));
    }
    let (guards, open, errors) = Default::default();
    let mut preprocessor = Preprocessor { output, environment, guards, open, includes: 0, bytes: 0, errors };
    let finished = files.iter().try_for_each(|file| preprocessor.file(file));
    let Preprocessor { output, mut errors, .. } = preprocessor;
    errors.extend(finished.err());
    if errors.is_empty() { Ok(output.finish()) } else { Err(errors) }
}

struct Preprocessor<'a> {
    output: StreamWriter<'a>,
    environment: &'a mut dyn Environment,
    /// For each included file, the macro that says that it has been included. A file counts once.
    guards: AHashMap<OsString, Symbol>,
    /// The files being read, outermost first.
    open: Vec<Arc<File>>,
    includes: usize,
    bytes: usize,
    errors: Vec<Diagnostic>,
}

/// An error that ends the work is returned; others are collected.
type Preprocessed = Result<(), Diagnostic>;

impl Preprocessor<'_> {
    fn file(&mut self, file: &Arc<File>) -> Preprocessed {
        let lexed = file.lexed();
        if let Some(line) = lexed.unclosed_comment {
            return Err(Diagnostic::error("this comment has no end").at(file.place(line as usize).at("/*")));
        }
        let index = self.output.stream.files.len() as u16;
        self.output.stream.files.push(file.clone());
        self.open.push(file.clone());
        let symbols = self.output.stream.names.import(&lexed.names);
        let import = |token: &Token| Token { symbol: symbols[token.symbol.index()], file: index, ..*token };

        let (mut chains, mut done, mut line) = (Vec::<Chain>::new(), 0, 0);
        let end = lexed.tokens.len()..lexed.tokens.len();
        for Range { start, end } in lexed.directives.iter().cloned().chain([end]) {
            let (code, directive) = (&lexed.tokens[done..start], &lexed.tokens[start..end]);
            if chains.last().is_none_or(|chain| chain.is_live) {
                self.refuse_strays(file, code);
                let last = directive.first().map_or(lexed.line_count, |hash| hash.line);
                self.output.code(index, code.iter().map(import), line..last);
            }
            if let [_, words @ ..] = directive
                && !words.is_empty()
            {
                self.directive(file, words.iter().map(import).collect(), &lexed.tokens[start..end], &mut chains)?;
            }
            (done, line) = (end, directive.last().map_or(0, |last| last.line + 1));
        }
        if let Some(chain) = chains.last() {
            return Err(self.error_at(chain.opening, "this #if has no #endif".into()));
        }
        self.open.pop();
        self.output.flush()
    }

    /// `words` start with the directive's name. `lexed` is the directive in the file's own symbols.
    fn directive(&mut self, file: &File, words: Vec<Token>, lexed: &[Token], chains: &mut Vec<Chain>) -> Preprocessed {
        let (name, is_live) = (words[0], chains.last().is_none_or(|chain| chain.is_live));
        match name.symbol {
            Symbol::IF | Symbol::IFDEF | Symbol::IFNDEF => {
                if is_live {
                    self.refuse_strays(file, lexed);
                }
                self.output.open_arm(chains.push_mut(Chain::new(name, is_live)), &words)
            }
            Symbol::ELIF | Symbol::ELSE | Symbol::ENDIF => {
                let Some(mut chain) = chains.pop() else {
                    return Err(self.error_at(name, format!("this #{} has no #if", self.text(name))));
                };
                if name.symbol == Symbol::ENDIF {
                    return self.output.close_chain(chain, name);
                } else if std::mem::replace(&mut chain.has_else, name.symbol == Symbol::ELSE) {
                    return Err(self.error_at(name, format!("this #{} follows an #else", self.text(name))));
                }
                self.output.open_arm(&mut chain, &words)?;
                if chain.is_live && name.symbol == Symbol::ELIF {
                    self.refuse_strays(file, lexed);
                }
                chains.push(chain);
                Ok(())
            }
            _ if is_live => self.live_directive(file, words, lexed),
            _ => Ok(()),
        }
    }

    fn live_directive(&mut self, file: &File, words: Vec<Token>, lexed: &[Token]) -> Preprocessed {
        let (name, word) = (words[0], |at: usize| words.get(at).map_or("", |word| self.text(*word)));
        let rest = |at: usize| {
            words.get(at).map_or("", |first| file.code_between(first, &words[words.len() - 1], word(words.len() - 1)))
        };
        match (name.symbol, word(1)) {
            (Symbol::VERSION, number) if !number.starts_with(|c: char| c.is_ascii_digit()) => {
                self.report(self.error_at(name, "a version is a number, as in #version 330".into()));
            }
            (Symbol::VERSION | Symbol::LINE, _) | (Symbol::PRAGMA, "once") => {}
            (Symbol::INCLUDE, _) => return self.include(file, name, rest(1)),
            (Symbol::PRAGMA, "include") => return self.include(file, name, rest(2)),
            (Symbol::PRAGMA, "ndotl") => {
                let pragma = (rest(2).to_owned(), file.place(name.line as usize));
                self.output.section.pragmas.push(pragma);
            }
            (Symbol::ERROR, _) if !self.output.is_undecided() => {
                self.report(self.error_at(name, if words.len() == 1 { "#error" } else { rest(1) }.to_owned()));
            }
            (Symbol::ERROR, _) => return self.pass_on_error(name, rest(1)),
            (Symbol::EXTENSION, extension) if words.len() == 4 && word(2) == ":" => {
                let (is_conditional, Token { file: index, line, .. }) = (self.output.is_undecided(), name);
                let (name, behavior) = (extension.to_owned(), word(3).to_owned());
                self.refuse_strays(file, lexed);
                self.output.section.extensions.push(Extension { name, behavior, is_conditional, file: index, line });
            }
            (directive, _) => {
                self.refuse_strays(file, lexed);
                return match directive {
                    Symbol::DEFINE | Symbol::UNDEF => self.change_macro(words),
                    _ => self.output.pass_on(Directive::Other, words),
                };
            }
        }
        Ok(())
    }

    fn change_macro(&mut self, words: Vec<Token>) -> Preprocessed {
        let parsed = match words.get(1).filter(|name| name.kind == TokenKind::Name && name.symbol != Symbol::DEFINED) {
            Some(_) if words[0].symbol == Symbol::UNDEF => return self.output.set_macro(words, MacroState::Undefined),
            Some(_) => Macro::parse(&words[2..]),
            None => Err("a macro needs a name"),
        };
        let problem = match parsed {
            Ok(new) => match self.output.macros.get(words[1].symbol) {
                MacroState::Defined(old)
                    if !old.is_same(&new) && !self.output.is_undecided() && !self.environment.allows_redefinition() =>
                {
                    let message = format!("the macro `{}` is already defined as something else", self.text(words[1]));
                    let error = Diagnostic::error(message).at(self.output.stream.spelling(words[1]));
                    error.help("#undef it first, or define it under #ifndef")
                }
                _ => return self.output.set_macro(words, MacroState::Defined(Rc::new(new))),
            },
            Err(_) if self.output.is_undecided() => return self.output.pass_on(Directive::Other, words),
            Err(message) => self.error_at(words[0], message.into()),
        };
        self.report(problem);
        Ok(())
    }

    fn include(&mut self, from: &File, directive: Token, rest: &str) -> Preprocessed {
        let quoted = |open, close| rest.strip_prefix(open)?.split_once(close).map(|(name, _)| name);
        let Some(name) = quoted('"', '"').or_else(|| quoted('<', '>')) else {
            return Err(self.error_at(directive, "an include is written #include \"file.glsl\"".into()));
        };
        let error = |message: String| Diagnostic::error(message).at(from.place(directive.line as usize).at(name));
        let Some(file) = self.environment.include(from, name).map_err(error)? else {
            let message = format!("cannot find the include `{name}`");
            if self.output.is_undecided() {
                return self.pass_on_error(directive, &message);
            }
            self.report(self.environment.explain_missing(name, error(message)));
            return Ok(());
        };

        let (names, count) = (&mut self.output.stream.names, self.guards.len());
        let new_guard = || names.intern(&format!("NDOTL_INCLUDED_{count}"));
        let guard = *self.guards.entry(file.identity().to_owned()).or_insert_with(new_guard);
        let state = self.output.macros.get(guard).clone();
        if matches!(state, MacroState::Defined(_)) || self.open.iter().any(|other| other.identity() == file.identity())
        {
            return Ok(());
        }
        self.output.section.has_includes = true;
        self.includes += 1;
        self.bytes += file.code().len();
        if self.open.len() > limits::INCLUDE_DEPTH {
            return Err(error(format!("includes nest deeper than the limit of {}", limits::INCLUDE_DEPTH)));
        } else if self.includes > limits::INCLUDES || self.bytes > limits::INCLUDE_BYTES {
            let (files, size) = (limits::INCLUDES, limits::INCLUDE_BYTES >> 20);
            return Err(error(format!("the includes pass the limit of {files} files or {size} MiB")));
        }

        // Where the driver decides whether a copy counts, it gets the guard, to let only the first through.
        let word = |symbol| Token { flags: Token::SPACED, ..directive.respelt(TokenKind::Name, symbol) };
        let mut chain = Chain::new(directive, true);
        if matches!(state, MacroState::Undecided(_)) {
            self.output.open_arm(&mut chain, &[word(Symbol::IFNDEF), word(guard)])?;
        }
        let defined = MacroState::Defined(Rc::new(Macro { parameters: None, body: Vec::new() }));
        if self.output.is_undecided() {
            self.output.set_macro(vec![word(Symbol::DEFINE), word(guard)], defined.clone())?;
        }
        self.output.flush()?;
        self.file(&file)?;
        self.output.close_chain(chain, directive)?;
        self.output.macros.set(guard, defined);
        Ok(())
    }

    /// An error that counts only if the driver takes the present arm.
    fn pass_on_error(&mut self, directive: Token, message: &str) -> Preprocessed {
        let is_plain = |c: char| c.is_ascii_graphic() && !"\\*".contains(c) || c == ' ';
        let text = self.output.stream.names.intern(&message.replace(|c| !is_plain(c), "?"));
        let words = [Symbol::ERROR, text]
            .map(|symbol| Token { flags: Token::SPACED, ..directive.respelt(TokenKind::Quoted, symbol) });
        self.output.pass_on(Directive::Other, words.into())
    }

    /// Reports the first stray character of each line.
    fn refuse_strays(&mut self, file: &File, tokens: &[Token]) {
        let mut last_line = None;
        for token in tokens.iter().filter(|token| matches!(token.kind, TokenKind::Stray | TokenKind::Quoted)) {
            let stray = file.lexed().names.text(token.symbol).chars().find(|c| !matches!(c, ' '..='~'));
            if let Some(stray) = stray.filter(|_| self.errors.len() < limits::ERRORS)
                && last_line.replace(token.line) != Some(token.line)
            {
                self.report(self.environment.explain_stray(stray, file.place(token.line as usize)));
            }
        }
    }

    fn report(&mut self, error: Diagnostic) {
        if self.errors.len() < limits::ERRORS {
            self.errors.push(error);
        }
    }

    fn text(&self, token: Token) -> &str {
        self.output.stream.names.text(token.symbol)
    }

    /// An error about a whole directive.
    fn error_at(&self, directive: Token, message: String) -> Diagnostic {
        let file = &self.output.stream.files[usize::from(directive.file)];
        Diagnostic::error(message).at(file.place(directive.line as usize))
    }
}
