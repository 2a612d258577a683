//! Macro expansion, by C's rules: arguments first, then `##`, then the result again without the macro itself.

use std::rc::Rc;

use ahash::AHashSet;

use super::macros::{Macro, MacroState, Macros};
use crate::diagnostic::Diagnostic;
use crate::shader::source::lexer::{self, Token, TokenKind};
use crate::shader::source::symbol::Symbol;
use crate::shader::syntax::limits;
use crate::shader::syntax::stream::{Expansion, Stream};

/// What the expansions of one text have cost so far.
#[derive(Default)]
pub struct Budget {
    work: usize,
    bytes: usize,
    /// The tokens that the driver's macros may add to the present statement.
    driver_tokens: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Code,
    /// `defined` hides the name after it.
    Condition,
    /// A macro of the driver's stands for all its definitions at once, to find the most that it can give.
    Trial,
}

pub struct Expander<'a> {
    stream: &'a mut Stream,
    macros: &'a Macros,
    budget: &'a mut Budget,
    mode: Mode,
    /// The macros whose bodies are being read.
    active: AHashSet<Symbol>,
    /// The name of the outermost call, at which errors are reported.
    call: Option<Token>,
    depth: usize,
}

/// Tokens still to be read: what expansions have put back, last first, and then the rest of the text.
struct Pending<'a> {
    pending: Vec<Token>,
    rest: &'a [Token],
}

type Expanded<T = ()> = Result<T, Diagnostic>;

impl<'a> Expander<'a> {
    pub fn new(stream: &'a mut Stream, macros: &'a Macros, budget: &'a mut Budget) -> Self {
        Self { stream, macros, budget, mode: Mode::Code, active: AHashSet::new(), call: None, depth: 0 }
    }

    /// Expands the stream's tokens from `start` on, and records each call.
    pub fn expand_code(mut self, start: usize) -> Expanded {
        let is_macro = |token: &Token| self.macros.may_be_defined(token.symbol) || token.symbol == Symbol::LINE_MACRO;
        let Some(first) = self.stream.tokens[start..].iter().position(is_macro) else { return Ok(()) };
        let mut output = std::mem::take(&mut self.stream.tokens);
        let written = output.split_off(start + first);
        let mut input = Pending { pending: Vec::new(), rest: &written };
        while let [token, ..] = input.rest {
            let (before, first) = (input.rest, output.len());
            self.call = Some(*token);
            self.step(&mut input, &mut output)?;
            while !input.pending.is_empty() {
                self.step(&mut input, &mut output)?;
            }
            let call = &before[..before.len() - input.rest.len()];
            if matches!((call, &output[first..]), ([a], [b]) if a.symbol == b.symbol && !b.has(Token::PAINTED)) {
                continue;
            }
            for token in &mut output[first..] {
                token.flags |= Token::EXPANDED;
                if token.has(Token::PAINTED) {
                    self.stream.recursive_macros.insert(token.symbol);
                }
            }
            let written = self.stream.written.len()..self.stream.written.len() + call.len();
            self.stream.written.extend_from_slice(call);
            self.stream.expansions.push(Expansion { tokens: first..output.len(), written });
        }
        self.stream.tokens = output;
        Ok(())
    }

    /// The name after `defined` stays as it is.
    pub fn expand_condition(mut self, words: &[Token]) -> Expanded<Vec<Token>> {
        (self.mode, self.call) = (Mode::Condition, words.first().copied());
        self.expand_all(words)
    }

    fn expand_all(&mut self, tokens: &[Token]) -> Expanded<Vec<Token>> {
        self.depth += 1;
        if self.depth > limits::NESTING {
            return Err(self.error(format!("macro calls nest deeper than the limit of {}", limits::NESTING)));
        }
        let (mut input, mut output) = (Pending { pending: Vec::new(), rest: tokens }, Vec::with_capacity(tokens.len()));
        while !(input.pending.is_empty() && input.rest.is_empty()) {
            self.step(&mut input, &mut output)?;
        }
        self.depth -= 1;
        Ok(output)
    }

    /// Moves one token to the output, or puts a macro's expansion back in its place.
    fn step(&mut self, input: &mut Pending, output: &mut Vec<Token>) -> Expanded {
        if let Some(end) = input.pending.pop_if(|token| token.kind == TokenKind::End) {
            self.active.remove(&end.symbol);
            return Ok(());
        }
        let Some(mut token) = self.take(input) else { return Ok(()) };
        let macros = self.macros;
        match macros.get(token.symbol) {
            _ if token.has(Token::PAINTED) => {}
            MacroState::Undecided(definitions) if self.mode != Mode::Trial => {
                if !token.has(Token::DRIVER_MACRO) {
                    self.try_out(token, definitions, input)?;
                }
                token.flags |= Token::DRIVER_MACRO;
            }
            MacroState::Undefined => match token.symbol {
                Symbol::SEMICOLON if self.mode == Mode::Code => self.budget.driver_tokens = 0,
                Symbol::LINE_MACRO => {
                    token = token.respelt(TokenKind::Number, self.stream.names.intern(&(token.line + 1).to_string()));
                }
                Symbol::DEFINED if self.mode == Mode::Condition => {
                    output.push(token);
                    let open = self.take_if(input, Symbol::OPEN_PAREN);
                    let name = self.take(input).map(|name| Token { flags: name.flags | Token::PAINTED, ..name });
                    output.extend(open.into_iter().chain(name));
                    return Ok(());
                }
                _ => {}
            },
            state => {
                if self.replace(token, state.definitions(), input)? {
                    return Ok(());
                }
            }
        }
        output.push(token);
        if output.len() > limits::TOKENS { Err(self.too_large()) } else { Ok(()) }
    }

    fn take(&mut self, input: &mut Pending) -> Option<Token> {
        self.leave_macros(input);
        let mut token = input.pending.pop().or_else(|| input.rest.split_off_first().copied())?;
        if self.macros.may_be_defined(token.symbol) && self.active.contains(&token.symbol) {
            token.flags |= Token::PAINTED;
        }
        Some(token)
    }

    fn take_if(&mut self, input: &mut Pending, symbol: Symbol) -> Option<Token> {
        self.leave_macros(input);
        input.pending.last().or(input.rest.first()).filter(|next| next.symbol == symbol)?;
        self.take(input)
    }

    fn leave_macros(&mut self, input: &mut Pending) {
        while let Some(end) = input.pending.pop_if(|token| token.kind == TokenKind::End) {
            self.active.remove(&end.symbol);
        }
    }

    /// Returns `false` if the macro takes arguments and none follow.
    fn replace(&mut self, name: Token, definitions: &[Rc<Macro>], input: &mut Pending) -> Expanded<bool> {
        let mut arguments = Vec::new();
        if definitions.iter().any(|definition| definition.parameters.is_some()) {
            if self.take_if(input, Symbol::OPEN_PAREN).is_some() {
                arguments = self.arguments(name, input)?;
            } else if definitions.iter().all(|definition| definition.parameters.is_some()) {
                return Ok(false);
            }
        }
        let mut body = Vec::new();
        for definition in definitions {
            self.substitute(name, definition, &arguments, &mut body)?;
        }
        if let Some(first) = body.first_mut() {
            first.flags = first.flags & !Token::SPACED | name.flags & Token::SPACED;
        }
        self.active.insert(name.symbol);
        input.pending.push(name.respelt(TokenKind::End, name.symbol));
        input.pending.extend(body.into_iter().rev());
        Ok(true)
    }

    fn arguments(&mut self, name: Token, input: &mut Pending) -> Expanded<Vec<Vec<Token>>> {
        let (mut arguments, mut argument, mut depth) = (Vec::new(), Vec::new(), 0_usize);
        while let Some(token) = self.take(input) {
            self.spend(1, 0)?;
            match token.symbol {
                Symbol::COMMA | Symbol::CLOSE_PAREN if depth == 0 => {
                    arguments.push(std::mem::take(&mut argument));
                    if token.symbol == Symbol::CLOSE_PAREN {
                        return Ok(arguments);
                    }
                    continue;
                }
                Symbol::OPEN_PAREN => depth += 1,
                Symbol::CLOSE_PAREN => depth -= 1,
                _ => {}
            }
            argument.push(token);
        }
        match self.mode {
            Mode::Trial => Ok(arguments),
            _ => Err(self.error(format!("the `(` after the macro `{}` is never closed", self.text(name)))),
        }
    }

    fn substitute(&mut self, name: Token, own: &Macro, arguments: &[Vec<Token>], body: &mut Vec<Token>) -> Expanded {
        let parameters = own.parameters.as_deref().unwrap_or_default();
        let is_empty_list = parameters.is_empty() && matches!(arguments, [only] if only.is_empty());
        if parameters.len() != arguments.len() && !is_empty_list && self.mode != Mode::Trial {
            let (name, wanted, given) = (self.text(name), parameters.len(), arguments.len());
            let plural = if wanted == 1 { "" } else { "s" };
            return Err(self.error(format!("the macro `{name}` takes {wanted} argument{plural}, and is given {given}")));
        }
        self.spend(1 + own.body.len(), 0)?;
        let mut expanded = vec![None; arguments.len()];
        let is_paste = |at: usize| own.body.get(at).is_some_and(|word| word.symbol == Symbol::PASTE);
        // Where the tokens start that a following `##` would join to.
        let mut operand = body.len();
        for (at, word) in own.body.iter().enumerate().filter(|(at, _)| !is_paste(*at)) {
            let (start, is_joined) = (body.len(), is_paste(at.wrapping_sub(1)));
            match parameters.iter().position(|own| *own == word.symbol).filter(|&index| index < arguments.len()) {
                Some(index) if is_joined || is_paste(at + 1) => body.extend_from_slice(&arguments[index]),
                Some(index) => match &mut expanded[index] {
                    Some(tokens) => body.extend_from_slice(Vec::as_slice(tokens)),
                    unset => body.extend_from_slice(unset.insert(self.expand_all(&arguments[index])?)),
                },
                None => body.push(Token { line: name.line, ..*word }),
            }
            self.spend(body.len() - start, body[start..].iter().map(|&token| self.text(token).len()).sum())?;
            if let Some(first) = body.get_mut(start) {
                first.flags = first.flags & !Token::SPACED | word.flags & Token::SPACED;
            }
            if !is_joined {
                operand = start;
            } else if operand < start && start < body.len() {
                let right = body.remove(start);
                body[start - 1] = self.paste(body[start - 1], right)?;
            }
        }
        Ok(())
    }

    fn paste(&mut self, left: Token, right: Token) -> Expanded<Token> {
        let text = [self.text(left), self.text(right)].concat();
        self.spend(0, 8 * text.len())?;
        match lexer::single_token(&text) {
            Some(kind) => {
                Ok(Token { flags: left.flags & Token::SPACED, ..left.respelt(kind, self.stream.names.intern(&text)) })
            }
            None if self.mode == Mode::Trial => Ok(left),
            None => Err(self.error(format!("`##` makes `{text}`, which is not one token"))),
        }
    }

    /// The driver will expand this macro, so what it could make of it counts against the limits too.
    fn try_out(&mut self, name: Token, definitions: &[Rc<Macro>], input: &Pending) -> Expanded {
        let is_qualifiers =
            |own: &Rc<Macro>| own.parameters.is_none() && own.body.iter().all(|word| word.symbol.is_qualifier());
        self.spend(definitions.len(), 0)?;
        if let Some(longest) = definitions.iter().max_by_key(|own| own.body.len())
            && definitions.iter().all(is_qualifiers)
        {
            self.stream.qualifier_macros.insert(name.symbol, longest.body.iter().map(|word| word.symbol).collect());
        }
        let (mut call, mut depth) = (vec![name], 0);
        for token in input.pending.iter().rev().filter(|token| token.kind != TokenKind::End).chain(input.rest) {
            if depth == 0 && (call.len() > 1 || token.symbol != Symbol::OPEN_PAREN) {
                break;
            }
            depth += i32::from(token.symbol == Symbol::OPEN_PAREN) - i32::from(token.symbol == Symbol::CLOSE_PAREN);
            call.push(*token);
        }
        self.spend(call.len(), 0)?;
        let mode = std::mem::replace(&mut self.mode, Mode::Trial);
        let statements = self.expand_all(&call)?;
        self.mode = mode;
        let lengths = statements.split(|token| token.symbol == Symbol::SEMICOLON).map(<[Token]>::len);
        self.budget.driver_tokens += lengths.max().unwrap_or(0).saturating_sub(call.len());
        if self.budget.driver_tokens > limits::UNREAD_TOKENS {
            let limit = limits::UNREAD_TOKENS;
            return Err(
                self.error(format!("macros under the driver's `#if` pass the limit of {limit} tokens a statement"))
            );
        }
        Ok(())
    }

    fn spend(&mut self, work: usize, bytes: usize) -> Expanded {
        self.budget.work += work;
        self.budget.bytes += bytes;
        let is_spent = self.budget.work > limits::EXPANSION_WORK || self.budget.bytes > limits::TOKEN_BYTES;
        if is_spent { Err(self.too_large()) } else { Ok(()) }
    }

    fn too_large(&self) -> Diagnostic {
        let (tokens, size) = (limits::TOKENS, limits::TOKEN_BYTES >> 20);
        self.error(format!("with its macros expanded, the shader passes the limit of {tokens} tokens or {size} MiB"))
    }

    fn text(&self, token: Token) -> &str {
        self.stream.names.text(token.symbol)
    }

    fn error(&self, message: String) -> Diagnostic {
        Diagnostic::error(message).at(self.call.map(|call| self.stream.spelling(call)))
    }
}
