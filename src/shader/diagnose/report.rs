//! Turns a driver's log of a program into messages about the user's own lines.

use super::{error_hints, log};
use crate::diagnostic::{Diagnostic, Severity};
use crate::shader::assemble::Program;
use crate::shader::effect::Effect;
use crate::shader::variant::Stage;

/// Further errors are mostly echoes of the first ones.
const MOST_MESSAGES: usize = 12;

impl Effect {
    /// The messages in a driver's log of one stage, or of the link if `stage` is `None`.
    pub fn diagnose(&self, program: &Program, stage: Option<usize>, log: &str, failed: bool) -> Vec<Diagnostic> {
        if self.is_translated {
            return Vec::from_iter(failed.then(|| self.refused_translation(program, stage, log)));
        } else if stage.is_some() || !failed {
            return self.diagnose_part(program, stage, log, failed);
        }
        let is_error = |entry: &log::Entry| entry.severity == Severity::Error;
        let mut parts = log::sections(log);
        parts.retain(|(_, text)| log::parse(text, true).iter().any(is_error));
        let (kind, text) = parts.into_iter().next().unwrap_or_default();
        self.diagnose_part(program, program.stages.iter().position(|(own, _)| Some(*own) == kind), &text, true)
    }

    /// The translator has found the user's mistakes, so this is a limit of the driver's or a fault of ndotl's.
    fn refused_translation(&self, program: &Program, stage: Option<usize>, log: &str) -> Diagnostic {
        let first = log::parse(log, true).into_iter().find(|entry| entry.severity == Severity::Error);
        let line = first.as_ref().and_then(|entry| entry.line?.checked_sub(1));
        let place = stage.zip(line).and_then(|(stage, line)| program.stages[stage].1.place(line));
        let error = Diagnostic::error(format!("the driver cannot compile {}", self.file.text.name)).at(place);
        Diagnostic { help: first.map(|entry| format!("it says: {}", entry.message)), ..error }
    }

    fn diagnose_part(&self, program: &Program, stage: Option<usize>, log: &str, failed: bool) -> Vec<Diagnostic> {
        let mut entries = log::parse(log, failed);
        if failed {
            entries.retain(|entry| entry.severity == Severity::Error);
        }
        // One mistake gives several messages for its line; the first message is the cause.
        entries.dedup_by(|next, first| next.line.is_some() && next.line == first.line);
        // A driver warns of a variable at each use.
        let mut said = ahash::AHashSet::new();
        entries.retain(|entry| failed || said.insert(entry.message.clone()));
        entries.truncate(MOST_MESSAGES);
        let place = |entry: log::Entry| match stage.zip(entry.line.filter(|&line| line > 0)) {
            Some((stage, line)) => program.place(stage, line - 1, entry),
            None => Some(self.place_by_name(entry)),
        };
        let mut messages: Vec<_> = entries.into_iter().filter_map(place).collect();
        if !failed {
            return messages;
        }
        if messages.is_empty() {
            messages.push(Diagnostic::error(format!("the driver refused {}, and gave no reason", self.file.text.name)));
        }
        match stage.filter(|&stage| !program.user_lines[stage].is_empty()).map(|stage| program.stages[stage].0) {
            Some(kind) => {
                let stages = &self.passes[program.pass].stages;
                let own = match kind {
                    Stage::Vertex => stages.own_vertex(),
                    Stage::Geometry => stages.own_geometry(),
                    Stage::Fragment => None,
                };
                let part = &own.unwrap_or(stages.main()).code;
                let mut messages = error_hints::explain(&part.module, messages);
                if self.is_lighting_model() && kind != Stage::Fragment {
                    messages.iter_mut().for_each(note_fragment_only);
                }
                messages
            }
            None => messages,
        }
    }

    /// A message with no line, such as a linker's, still quotes the name at fault.
    fn place_by_name(&self, entry: log::Entry) -> Diagnostic {
        match self.place_of(entry.quoted()) {
            Some(place) => entry.into_diagnostic().at(place),
            None => {
                log::Entry { message: format!("{}: {}", self.file.text.name, entry.message), ..entry }.into_diagnostic()
            }
        }
    }
}

impl Program {
    /// `line` counts from 0.
    fn place(&self, stage: usize, mut line: usize, entry: log::Entry) -> Option<Diagnostic> {
        let (unit, user) = (&self.stages[stage].1, &self.user_lines[stage]);
        let is_hosts = unit.origin(line).is_none_or(|(file, _)| file.is_built_in());
        if is_hosts && entry.severity == Severity::Warning {
            return None;
        }
        // Text that breaks off is noticed in what follows it, or at the very end.
        if is_hosts && line >= user.end {
            let lines: Vec<_> = unit.text.lines().take(user.end).collect();
            line = lines.iter().rposition(|text| !text.trim().is_empty()).unwrap_or(line);
        }
        let place = unit.place(line).map(|place| place.at(entry.quoted()));
        Some(entry.into_diagnostic().at(place))
    }
}

fn note_fragment_only(error: &mut Diagnostic) {
    let source = error.place.as_ref().map_or("", |place| &place.source);
    if let Some(word) = ["dFdx", "dFdy", "fwidth", "discard", "gl_FragCoord", "gl_FrontFacing"]
        .iter()
        .find(|word| source.contains(**word))
    {
        error.help.get_or_insert(format!("`{word}` works only per fragment"));
    }
}
