//! Resolves includes and conditionals into one flat text.
//!
//! A condition that only the driver can decide, such as an extension's macro, is passed on with all its arms.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::Arc;

use ahash::AHashMap;

use super::condition::Macros;
use super::slips;
use super::source::Files;
use super::source::{File, directive};
use super::unit::Unit;
use crate::diagnostic::Diagnostic;

const DEEPEST_INCLUDE: usize = 64;
const MOST_INCLUDES: usize = 4096;
const MOST_BYTES: usize = 16 << 20;
const MOST_ERRORS: usize = 10;

const MISSING_INCLUDE: &str = "cannot find the include";

pub fn flatten(
    file: &Arc<File>,
    reader: &mut dyn Files,
    folders: &[PathBuf],
    macros: Macros,
) -> Result<Unit, Vec<Diagnostic>> {
    let mut flattener = Flattener { reader, folders, macros, unit: Unit::default(), state: State::default() };
    let finished = flattener.file(file, false);
    let mut errors = flattener.state.errors;
    errors.truncate(MOST_ERRORS);
    errors.extend(finished.err());
    if errors.is_empty() { Ok(flattener.unit) } else { Err(errors) }
}

/// The first character that no compiler takes.
fn first_stray(code: &str) -> Option<char> {
    code[code.bytes().position(|byte| !matches!(byte, b' '..=b'~' | b'\t' | b'\x0c'))?..].chars().next()
}

struct Flattener<'a> {
    reader: &'a mut dyn Files,
    folders: &'a [PathBuf],
    macros: Macros,
    unit: Unit,
    state: State,
}

#[derive(Default)]
struct State {
    /// Each file taken in so far: its number, and whether the driver is sure to see it.
    included: AHashMap<OsString, (usize, bool)>,
    /// The files being read, outermost first.
    open: Vec<Arc<File>>,
    bytes: usize,
    errors: Vec<Diagnostic>,
}

/// An `#if` and its arms.
struct Chain {
    line: usize,
    /// Whether the arm being read can be taken.
    is_live: bool,
    /// Whether an earlier arm, or the text around the chain, rules out all further arms.
    is_settled: bool,
    /// Whether the driver has been given an `#if` for it.
    is_passed_on: bool,
}

impl Flattener<'_> {
    /// An error that ends the work is returned; others are collected.
    fn file(&mut self, file: &Arc<File>, in_doubt: bool) -> Result<(), Diagnostic> {
        let index = self.unit.add_file(file);
        self.state.open.push(file.clone());
        let mut chains: Vec<Chain> = Vec::new();
        let mut passed_on = usize::from(in_doubt);
        for (number, line) in file.lines.iter().enumerate() {
            let origin = Some((index, number as u32));
            let error = |message: String| Diagnostic::error(message).at(file.place(number));
            let is_live = chains.last().is_none_or(|chain| chain.is_live);
            let in_doubt = passed_on > 0;
            match directive(&line.code) {
                Some((name @ ("if" | "ifdef" | "ifndef"), rest)) => {
                    let mut chain = Chain { line: number, is_live: false, is_settled: !is_live, is_passed_on: false };
                    self.arm(&mut chain, name, rest, origin);
                    passed_on += usize::from(chain.is_passed_on);
                    chains.push(chain);
                }
                Some((name @ ("elif" | "else" | "endif"), rest)) => {
                    let mut chain = chains.pop().ok_or_else(|| error(format!("this #{name} has no #if")))?;
                    passed_on -= usize::from(chain.is_passed_on);
                    if name != "endif" {
                        self.arm(&mut chain, name, rest, origin);
                        passed_on += usize::from(chain.is_passed_on);
                        chains.push(chain);
                    } else if chain.is_passed_on {
                        self.unit.push("#endif", origin);
                    }
                }
                _ if !is_live => {}
                Some(("version", rest)) if !rest.starts_with(|c: char| c.is_ascii_digit()) => {
                    self.state.errors.push(error("a version is a number, as in #version 330".into()));
                }
                Some(("version" | "line", _) | ("pragma", "once")) => {}
                Some(("include", rest)) => self.include(file, origin, rest, in_doubt)?,
                Some(("pragma", rest)) if rest.starts_with("include") => {
                    self.include(file, origin, rest["include".len()..].trim(), in_doubt)?;
                }
                Some(("error", rest)) if !in_doubt => {
                    self.state.errors.push(error(if rest.is_empty() { "#error" } else { rest }.to_owned()))
                }
                found => {
                    if let Some((name @ ("define" | "undef"), rest)) = found {
                        self.macros.change(name, rest, in_doubt);
                    }
                    match first_stray(&line.code) {
                        None => self.unit.push(&line.code, origin),
                        Some(_) if self.state.errors.len() >= MOST_ERRORS => {}
                        Some(stray) => self.state.errors.push(slips::stray_character(stray, file.place(number))),
                    }
                }
            }
        }
        self.state.open.pop();
        match chains.last() {
            Some(chain) => Err(Diagnostic::error("this #if has no #endif").at(file.place(chain.line))),
            None => Ok(()),
        }
    }

    fn arm(&mut self, chain: &mut Chain, name: &str, rest: &str, origin: Option<(u32, u32)>) {
        chain.is_live = false;
        if chain.is_settled {
            return;
        }
        let condition = match name {
            "ifdef" => format!("defined({rest})"),
            "ifndef" => format!("!defined({rest})"),
            "else" => "1".into(),
            _ => rest.into(),
        };
        let verdict = self.macros.decide(&condition);
        (chain.is_live, chain.is_settled) = (verdict != Some(false), verdict == Some(true));
        match verdict {
            Some(true) if chain.is_passed_on => self.unit.push("#else", origin),
            Some(_) => {}
            None => {
                let condition = condition.replace(|c: char| !c.is_ascii() || c == '\0', "?");
                self.unit.push(&format!("#{} {condition}", if chain.is_passed_on { "elif" } else { "if" }), origin);
                chain.is_passed_on = true;
            }
        }
    }

    fn include(
        &mut self,
        from: &File,
        origin: Option<(u32, u32)>,
        rest: &str,
        in_doubt: bool,
    ) -> Result<(), Diagnostic> {
        let place = || from.place(origin.map_or(0, |(_, line)| line as usize));
        let quoted = |open, close| rest.strip_prefix(open)?.split_once(close).map(|(name, _)| name);
        let Some(name) = quoted('"', '"').or_else(|| quoted('<', '>')) else {
            return Err(Diagnostic::error("an include is written #include \"file.glsl\"").at(place()));
        };
        let error = |message: String| Diagnostic::error(message).at(place().at(name));
        let Some(file) = self.reader.include(from, name, self.folders).map_err(error)? else {
            if in_doubt {
                self.unit.push(&format!("#error {MISSING_INCLUDE} {}", name.escape_default()), origin);
            } else if self.state.errors.len() < MOST_ERRORS {
                self.state.errors.push(slips::missing_include(name, error(format!("{MISSING_INCLUDE} `{name}`"))));
            }
            return Ok(());
        };

        let state = &mut self.state;
        let earlier = state.included.get(file.identity()).copied();
        if earlier.is_some_and(|(_, is_sure)| is_sure)
            || state.open.iter().any(|other| other.identity() == file.identity())
        {
            return Ok(());
        }
        state.bytes += file.text.content.len();
        if state.open.len() > DEEPEST_INCLUDE {
            return Err(error(format!("includes nest deeper than the limit of {DEEPEST_INCLUDE}")));
        } else if self.unit.files().len() > MOST_INCLUDES || state.bytes > MOST_BYTES {
            return Err(error(format!(
                "the includes pass the limit of {MOST_INCLUDES} files or {} MiB",
                MOST_BYTES >> 20
            )));
        }
        let index = earlier.map_or(state.included.len(), |(index, _)| index);
        state.included.insert(file.identity().to_owned(), (index, !in_doubt));

        // Where the driver decides whether a copy counts, a guard lets only the first through.
        if !in_doubt && earlier.is_none() {
            return self.file(&file, false);
        }
        self.unit.push(&format!("#ifndef NDOTL_INCLUDED_{index}"), origin);
        self.unit.push(&format!("#define NDOTL_INCLUDED_{index}"), origin);
        self.file(&file, true)?;
        self.unit.push("#endif", origin);
        Ok(())
    }
}
