//! Turns a subroutine uniform into an `int` that picks a function, so that it can be followed and set as any switch is.

use std::ops::Range;
use std::sync::Arc;

use crate::shader::source::file::File;
use crate::shader::source::lexer::{Lexed, TokenKind};
use crate::shader::source::symbol::Symbol;

/// A file with more of them is left to the driver.
const MOST_SUBROUTINES: usize = 256;

/// A function that can stand in for subroutines of these types.
struct Function {
    types: Range<usize>,
    name: usize,
    /// With their brackets.
    parameters: Range<usize>,
    /// The brace that ends it.
    end: usize,
}

struct Text<'a> {
    lexed: &'a Lexed,
    /// Each token's new spelling.
    spellings: Vec<Option<String>>,
}

impl Text<'_> {
    fn word(&self, token: usize) -> &str {
        self.lexed.tokens.get(token).map_or("", |own| self.lexed.names.text(own.symbol))
    }

    fn spell(&self, tokens: Range<usize>) -> String {
        Vec::from_iter(tokens.map(|token| self.word(token))).join(" ")
    }

    fn next(&self, from: usize, symbol: Symbol) -> Option<usize> {
        (from..self.lexed.tokens.len()).find(|&token| self.lexed.tokens[token].symbol == symbol)
    }

    fn closing(&self, opening: usize) -> Option<usize> {
        let mut depth = 0;
        (opening..self.lexed.tokens.len()).find(|&token| {
            let symbol = self.lexed.tokens[token].symbol;
            depth += i32::from(symbol.is_opening()) - i32::from(symbol.is_closing());
            depth == 0
        })
    }

    /// Also removes a `layout(…)` before the tokens.
    fn remove(&mut self, tokens: Range<usize>) {
        let has_layout =
            tokens.start.checked_sub(6).filter(|&at| self.word(at) == "layout" && self.word(at + 5) == ")");
        self.spellings[has_layout.unwrap_or(tokens.start)..tokens.end].fill(Some(String::new()));
    }

    fn function(&self, keyword: usize) -> Option<Function> {
        let types = keyword + 2..self.closing(keyword + 1)?;
        let opening = self.next(types.end, Symbol::OPEN_PAREN)?;
        let parameters = opening..self.closing(opening)? + 1;
        let end = self.closing(parameters.end).filter(|_| self.word(parameters.end) == "{")?;
        Some(Function { types, name: opening - 1, parameters, end })
    }

    /// `subroutine uniform TYPE NAME;`
    fn lower_uniform(&mut self, keyword: usize, functions: &[Function]) -> Option<()> {
        let (kind, name) = (self.word(keyword + 2), self.word(keyword + 3).to_owned());
        let own =
            Vec::from_iter(functions.iter().filter(|own| own.types.clone().any(|token| self.word(token) == kind)));
        let (first, last) = own.first().zip(own.last()).filter(|_| self.word(keyword + 4) == ";")?;
        let is_argument = |&token: &usize| {
            self.lexed.tokens[token].kind == TokenKind::Name
                && self.word(token) != "void"
                && [",", ")", "["].contains(&self.word(token + 1))
        };
        let arguments =
            Vec::from_iter(first.parameters.clone().filter(is_argument).map(|token| self.word(token))).join(", ");
        let result = self.spell(first.types.end + 1..first.name);
        let head = format!("{result} ndotl_call_{name}{}", self.spell(first.parameters.clone()));
        let call = |own: &Function| {
            let call = format!("{}({arguments});", self.word(own.name));
            if result == "void" { format!("{{ {call} return; }}") } else { format!("return {call}") }
        };
        let arms = String::from_iter(
            own.iter().enumerate().skip(1).map(|(at, own)| format!("if ({name} == {at}) {} ", call(own))),
        );
        let definition = format!(" {head} {{ {arms}{} }}", call(first));
        for token in (keyword..self.spellings.len())
            .filter(|&token| self.word(token) == name && self.word(token + 1) == "(")
            .collect::<Vec<_>>()
        {
            self.spellings[token] = Some(format!("ndotl_call_{name}"));
        }
        self.remove(keyword..keyword + 5);
        self.spellings[keyword] = Some(format!("uniform int {name}; {head};"));
        // It must stand behind both the uniform and the functions.
        let end = last.end.max(keyword + 4);
        self.spellings[end].get_or_insert_with(|| "}".into()).push_str(&definition);
        Some(())
    }
}

fn lowered(file: &File) -> Option<String> {
    let lexed = file.lexed();
    let keyword = lexed.names.get("subroutine")?;
    let keywords = Vec::from_iter((0..lexed.tokens.len()).filter(|&token| lexed.tokens[token].symbol == keyword));
    let mut text = Text { lexed, spellings: vec![None; lexed.tokens.len()] };
    let definitions = keywords.iter().filter(|&&token| text.word(token + 1) == "(").take(MOST_SUBROUTINES);
    let functions: Vec<_> = definitions.map(|&token| text.function(token)).collect::<Option<_>>()?;
    if functions.is_empty() || keywords.len() > MOST_SUBROUTINES {
        return None;
    }
    for token in keywords {
        match text.word(token + 1) {
            "uniform" => text.lower_uniform(token, &functions)?,
            "(" => text.remove(token..text.closing(token + 1)? + 1),
            _ => text.remove(token..text.next(token, Symbol::SEMICOLON)? + 1),
        }
    }
    let (mut code, mut done) = (String::new(), 0);
    for (token, spelling) in text.spellings.iter().enumerate().filter_map(|(token, own)| Some((token, own.as_ref()?))) {
        let start = lexed.tokens[token].offset as usize;
        code += file.code().get(done..start)?;
        code += spelling;
        done = start + text.word(token).len();
    }
    Some(code + file.code().get(done..)?)
}

/// The file itself if it has none, or has forms that are not lowered, such as arrays of them.
pub fn lower(file: Arc<File>) -> Arc<File> {
    lowered(&file).map_or(file.clone(), |code| Arc::new(file.with_code(&code)))
}
