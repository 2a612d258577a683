//! The macros that are defined at one point of a text, and those about which only the driver will know.

use std::rc::Rc;

use crate::shader::source::lexer::{Token, TokenKind};
use crate::shader::source::symbol::Symbol;
use crate::shader::syntax::limits;

#[derive(Debug)]
pub struct Macro {
    /// `None` if it takes no arguments, not even an empty list.
    pub parameters: Option<Vec<Symbol>>,
    pub body: Vec<Token>,
}

#[derive(Clone, Debug, Default)]
pub enum MacroState {
    #[default]
    Undefined,
    Defined(Rc<Macro>),
    /// It depends on the arms that the driver takes. These are the definitions that it may have.
    Undecided(Vec<Rc<Macro>>),
}

#[derive(Default)]
pub struct Macros {
    /// By the index of the name.
    states: Vec<MacroState>,
    /// While an undecided arm is read: each name that has changed, with its state before.
    changes: Vec<(Symbol, MacroState)>,
}

impl Macro {
    /// `words` are those after the macro's name.
    pub fn parse(words: &[Token]) -> Result<Self, &'static str> {
        let (parameters, body) = match words {
            [open, rest @ ..] if open.symbol == Symbol::OPEN_PAREN && !open.has(Token::SPACED) => {
                let close = rest.iter().position(|word| word.symbol == Symbol::CLOSE_PAREN);
                let close = close.ok_or("this macro's list of parameters is never closed")?;
                (Some(parameters(&rest[..close])?), &rest[close + 1..])
            }
            _ => (None, words),
        };
        if [body.first(), body.last()].into_iter().flatten().any(|word| word.symbol == Symbol::PASTE) {
            return Err("`##` needs a token on each side");
        }
        Ok(Self { parameters, body: body.to_vec() })
    }

    pub fn is_same(&self, other: &Self) -> bool {
        let symbol = |token: &Token| token.symbol;
        self.parameters == other.parameters && self.body.iter().map(symbol).eq(other.body.iter().map(symbol))
    }
}

fn parameters(list: &[Token]) -> Result<Vec<Symbol>, &'static str> {
    let mut names = Vec::new();
    for part in list.split(|word| word.symbol == Symbol::COMMA).filter(|_| !list.is_empty()) {
        match part {
            _ if names.len() == limits::MEMBERS => return Err("this macro passes the limit of 1024 parameters"),
            [name] if name.kind == TokenKind::Name && !names.contains(&name.symbol) => names.push(name.symbol),
            _ => return Err("a macro's parameters are different names with commas between them"),
        }
    }
    Ok(names)
}

impl MacroState {
    pub fn definitions(&self) -> &[Rc<Macro>] {
        match self {
            Self::Undefined => &[],
            Self::Defined(definition) => std::slice::from_ref(definition),
            Self::Undecided(definitions) => definitions,
        }
    }

    /// What is known of a macro that is in one of these states.
    pub fn either(self, other: &Self) -> Self {
        match (&self, other) {
            (Self::Undefined, Self::Undefined) => self,
            (Self::Defined(a), Self::Defined(b)) if a.is_same(b) => self,
            _ => {
                let mut all = self.definitions().to_vec();
                let is_new = |new: &&Rc<Macro>| !self.definitions().iter().any(|old| Rc::ptr_eq(old, new));
                all.extend(other.definitions().iter().filter(is_new).cloned());
                Self::Undecided(all)
            }
        }
    }
}

impl Macros {
    pub fn get(&self, name: Symbol) -> &MacroState {
        self.states.get(name.index()).unwrap_or(&MacroState::Undefined)
    }

    pub fn may_be_defined(&self, name: Symbol) -> bool {
        !matches!(self.get(name), MacroState::Undefined)
    }

    pub fn set(&mut self, name: Symbol, state: MacroState) {
        if self.states.len() <= name.index() {
            self.states.resize(name.index() + 1, MacroState::Undefined);
        }
        self.changes.push((name, std::mem::replace(&mut self.states[name.index()], state)));
    }

    /// A point that [`Self::rewind`] can return to.
    pub fn mark(&self) -> usize {
        self.changes.len()
    }

    /// Undoes the changes since `mark`, and returns the last state of each macro that had changed.
    pub fn rewind(&mut self, mark: usize) -> ahash::AHashMap<Symbol, MacroState> {
        let mut last = ahash::AHashMap::new();
        for (name, before) in self.changes.drain(mark..).rev() {
            let state = std::mem::replace(&mut self.states[name.index()], before);
            last.entry(name).or_insert(state);
        }
        last
    }
}
