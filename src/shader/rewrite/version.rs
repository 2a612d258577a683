//! The version that a file states, and the one that it is compiled as.

use crate::shader::source::file::File;
use crate::shader::source::symbol::Symbol;

const NEW_IN_460: &str =
    "gl_DrawID gl_BaseVertex gl_BaseInstance anyInvocation allInvocations allInvocationsEqual atomicCounterAdd";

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
        // Many lessons say 460 and need none of it, and Mesa's software renderer stops at 450.
        let needs_460 = || NEW_IN_460.split(' ').any(|word| lexed.names.get(word).is_some());
        match stated {
            Some(own) if own.number == 460 && !needs_460() => Self { number: 450, ..own },
            other => other.unwrap_or(Self { number: 110, line: None }),
        }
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
