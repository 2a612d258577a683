//! A program's `#pragma` lines: its entry points and its keywords.

use super::properties::Properties;
use super::tree::Block;
use crate::diagnostic::{Diagnostic, Place};
use crate::shader::hlsl::EntryPoint;
use crate::shader::source::lexer::Token;
use crate::shader::source::symbol::Symbol;

/// Keywords that the render pipeline turns on wherever a shader has them.
const PIPELINE_KEYWORDS: [&str; 3] = ["_MAIN_LIGHT_SHADOWS", "_ADDITIONAL_LIGHTS", "_ADDITIONAL_LIGHT_SHADOWS"];

pub struct Pragma {
    /// As spaces part them, from the one after `pragma`. There is at least one.
    pub words: Vec<String>,
    pub place: Place,
}

pub struct Pragmas(Vec<Pragma>);

impl Pragma {
    pub fn entry_point(&self, name: &str) -> EntryPoint {
        EntryPoint { name: name.to_owned(), place: self.place.clone().at(name) }
    }
}

impl Pragmas {
    /// As in Unity, a pragma counts whatever `#if` it stands in, and not at all in an included file.
    pub fn of(blocks: &[Block]) -> Self {
        let mut pragmas = Vec::new();
        for (file, lexed) in blocks.iter().map(|block| (&block.code, block.code.lexed())) {
            for directive in &lexed.directives {
                let [_, name, rest @ ..] = &lexed.tokens[directive.clone()] else { continue };
                let spelt = rest
                    .iter()
                    .flat_map(|own| [if own.has(Token::SPACED) { " " } else { "" }, lexed.names.text(own.symbol)]);
                let text = String::from_iter(spelt).replace(" :", ":").replace(": ", ":").replace(';', "");
                let words = Vec::from_iter(text.split_whitespace().map(str::to_owned));
                if name.symbol == Symbol::PRAGMA && !words.is_empty() {
                    pragmas.push(Pragma { words, place: file.place(name.line as usize) });
                }
            }
        }
        Self(pragmas)
    }

    pub fn find(&self, name: &str) -> Option<&Pragma> {
        self.0.iter().rfind(|pragma| pragma.words[0] == name)
    }

    pub fn entry_point(&self, stage: &str, program: &Place) -> Result<EntryPoint, Diagnostic> {
        self.find(stage).and_then(|pragma| Some(pragma.entry_point(pragma.words.get(1)?))).ok_or_else(|| {
            let error = Diagnostic::error(format!("this program names no {stage} function")).at(program.clone());
            error.help(format!("add `#pragma {stage} {}`", &stage[..4]))
        })
    }

    pub fn refuse_other_stages(&self) -> Result<(), Diagnostic> {
        let stages = [("geometry", "a geometry stage"), ("hull", "tessellation"), ("domain", "tessellation")];
        match stages.iter().find_map(|(name, what)| Some((self.find(name)?, what))) {
            Some((pragma, what)) => {
                Err(Diagnostic::error(format!("ndotl does not support {what}")).at(pragma.place.clone()))
            }
            None => Ok(()),
        }
    }

    /// The keywords that are on. `defines` are those that the user has given.
    pub fn keywords(&self, properties: &mut Properties, defines: &[(String, String)]) -> Vec<String> {
        let mut chosen = Vec::new();
        for Pragma { words, place } in &self.0 {
            let kind = ["_vertex", "_fragment", "_local"]
                .iter()
                .fold(words[0].as_str(), |kind, own| kind.trim_end_matches(own));
            if !matches!(kind, "multi_compile" | "shader_feature") {
                continue;
            }
            let (set, is_feature) = (&words[1..], kind == "shader_feature");
            let is_keyword = |own: &&String| own.contains(|c: char| c != '_');
            if set.iter().any(|own| defines.iter().any(|(name, _)| name == own)) {
                continue;
            }
            let mut is_on = |own: &&String| match properties.keyword(own) {
                Some(is_on) => is_on,
                None => PIPELINE_KEYWORDS.contains(&own.as_str()) || is_feature && properties.free_keyword(own, place),
            };
            let on = Vec::from_iter(set.iter().filter(is_keyword).filter(&mut is_on));
            let first = set.first().filter(|own| is_keyword(own) && !(is_feature && set.len() == 1));
            chosen.extend(on.first().copied().or(first).cloned());
        }
        chosen
    }
}
