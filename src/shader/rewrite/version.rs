//! The version that a file states, and the one that it is compiled as.

use crate::shader::source::file::File;
use crate::shader::source::symbol::Symbol;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Version {
    /// What the file states, or else what its dialect assumes.
    pub number: u32,
    /// The line of the `#version`, counted from 0.
    pub line: Option<u32>,
}

impl Version {
    /// GLSL's own default is 110.
    pub fn of(file: &File) -> Self {
        let lexed = file.lexed();
        let stated = lexed.directives.iter().find_map(|tokens| match lexed.tokens[tokens.clone()] {
            [_, name, number, ..] if name.symbol == Symbol::VERSION => {
                let digits = lexed.names.text(number.symbol).split(|c: char| !c.is_ascii_digit()).next()?;
                Some(Self { number: digits.parse().ok()?, line: Some(name.line) })
            }
            _ => None,
        });
        stated.unwrap_or(Self { number: 110, line: None })
    }

    /// The desktop version that the text is compiled as.
    pub fn target(self) -> u32 {
        match self.number {
            100 | 110 | 120 | 130 | 140 | 150 | 300 => 330,
            310 | 320 => 450,
            number => number,
        }
    }
}
