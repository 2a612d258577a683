//! Reads drivers' logs. Every shape is tried whatever the vendor, and a line that fits none is shown as it is.

use crate::diagnostic::{Diagnostic, Severity};
use crate::shader::rewrite::names::user_spelling;
use crate::shader::variant::Stage;

#[derive(Debug, PartialEq, Eq)]
pub struct Entry {
    pub severity: Severity,
    /// Counted from 1.
    pub line: Option<usize>,
    pub message: String,
}

fn number(text: &str) -> Option<(usize, &str)> {
    let (digits, rest) = text.split_at(text.find(|c: char| !c.is_ascii_digit())?);
    Some((digits.parse().ok()?, rest))
}

/// `0:5(1): rest`
fn mesa(text: &str) -> Option<(usize, &str)> {
    let (line, rest) = number(number(text)?.1.strip_prefix(':')?)?;
    Some((line, number(rest.strip_prefix('(')?)?.1.strip_prefix("):")?))
}

/// `0(5) : rest`
fn nvidia(text: &str) -> Option<(usize, &str)> {
    let (line, rest) = number(number(text)?.1.strip_prefix('(')?)?;
    Some((line, rest.strip_prefix(')')?.trim_start().strip_prefix(':')?))
}

/// `0:5: rest`, as AMD, Intel and Apple write after `ERROR: `.
fn khronos(text: &str) -> Option<(usize, &str)> {
    let (line, rest) = number(number(text)?.1.strip_prefix(':')?)?;
    Some((line, rest.strip_prefix(':')?))
}

/// Takes `error: `, `WARNING: `, `error C1008: ` or `error(#143) ` off the front.
fn severity(text: &str) -> (Option<Severity>, &str) {
    let text = text.trim();
    let bare = text.strip_prefix("preprocessor ").or(text.strip_prefix("fatal ")).unwrap_or(text);
    for (word, severity) in [("error", Severity::Error), ("warning", Severity::Warning)] {
        if bare.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word)) {
            let rest = &bare[word.len()..];
            let code = |open| number(rest.strip_prefix(open)?).map(|(_, rest)| rest);
            let rest = code(" C").or(code("(#")).unwrap_or(rest);
            if let Some(rest) = rest.strip_prefix([':', ')']) {
                return (Some(severity), rest.trim());
            }
        }
    }
    (None, text)
}

/// `failed` says what a line of no known shape is.
pub fn parse(log: &str, failed: bool) -> Vec<Entry> {
    let is_filler = |text: &str| {
        text.chars().all(|c| c == '-' || c == '\0')
            || text.contains("compilation errors.")
            || ["following errors:", " info", "successfully compiled to run on hardware."]
                .iter()
                .any(|end| text.ends_with(end))
    };
    let entry = |text: &str| {
        let (before, text) = severity(text);
        let placed = mesa(text).or_else(|| nvidia(text)).or_else(|| khronos(text));
        let (after, message) = severity(placed.map_or(text, |(_, rest)| rest));
        let severity = before.or(after).or(failed.then_some(Severity::Error))?;
        Some(Entry {
            severity,
            line: placed.map(|(line, _)| line),
            message: user_spelling(message.trim_end_matches("; candidates are:")),
        })
    };
    log.lines().map(str::trim).filter(|text| !is_filler(text)).filter_map(entry).collect()
}

/// The word that a driver's message is about: the first that it quotes, but for those that it expected.
pub fn quoted(message: &str) -> &str {
    let about = message.split_once("at token").map_or(message, |(_, token)| token);
    let quote = about.split("expecting").next().and_then(|about| about.split(['`', '\'', '"']).nth(1));
    // A function is quoted as `float f(vec3)`.
    quote.and_then(|quote| quote.split('(').next()?.split(' ').next_back()).unwrap_or_default()
}

/// The parts of a link's log. NVIDIA finishes compiling only then, and heads each stage's lines with its name.
pub fn sections(log: &str) -> Vec<(Option<Stage>, String)> {
    let mut sections = vec![(None, String::new())];
    for line in log.lines() {
        let heads =
            [("Vertex info", Stage::Vertex), ("Geometry info", Stage::Geometry), ("Fragment info", Stage::Fragment)];
        if line.trim_end().ends_with(" info") {
            sections
                .push((heads.iter().find(|(head, _)| *head == line.trim()).map(|(_, stage)| *stage), String::new()));
        } else if let Some((_, text)) = sections.last_mut() {
            text.extend([line, "\n"]);
        }
    }
    sections
}

impl Entry {
    pub fn quoted(&self) -> &str {
        quoted(&self.message)
    }

    pub fn into_diagnostic(self) -> Diagnostic {
        Diagnostic { severity: self.severity, ..Diagnostic::error(self.message) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_each_vendors_log() {
        let logs = [
            ("0:5(12): error: `x' undeclared\n", "`x' undeclared"),
            ("0:5(1): preprocessor error: #error no\n", "#error no"),
            ("0(5) : error C1503: undefined variable \"x\"\n", "undefined variable \"x\""),
            (
                "Fragment info\n-------------\n0(5) : error C1008: undefined variable \"x\"\n",
                "undefined variable \"x\"",
            ),
            (
                "ERROR: 0:5: 'x' : undeclared identifier \nERROR: 1 compilation errors.  No code generated.\n",
                "'x' : undeclared identifier",
            ),
            ("ERROR: 0:5: Use of undeclared identifier 'x'\n", "Use of undeclared identifier 'x'"),
            (
                "Fragment shader failed to compile with the following errors:\n\
                 ERROR: 0:5: error(#143) Undeclared identifier: x\n\
                 ERROR: error(#273) 1 compilation errors.  No code generated\n",
                "Undeclared identifier: x",
            ),
        ];
        for (log, message) in logs {
            assert_eq!(parse(log, true), [Entry { severity: Severity::Error, line: Some(5), message: message.into() }]);
        }
    }

    #[test]
    fn parts_a_links_log_by_stage() {
        let parts = sections("Vertex info\n0(9) : error C5052: a\nLink info\nerror: b");
        assert_eq!(parts[1..], [(Some(Stage::Vertex), "0(9) : error C5052: a\n".into()), (None, "error: b\n".into())]);
    }

    #[test]
    fn finds_the_word_at_fault() {
        assert_eq!(quoted("syntax error, unexpected RETURN, expecting ',' or ';'"), "");
        assert_eq!(quoted("syntax error, unexpected reserved word, expecting ';' at token \"return\""), "return");
        assert_eq!(quoted("function `float g(float, int)' has static recursion"), "g");
    }

    #[test]
    fn tells_warnings_from_errors() {
        for log in ["0:7(3): warning: unused", "0(7) : warning C7050: unused", "WARNING: 0:7: unused"] {
            assert_eq!(
                parse(log, true),
                [Entry { severity: Severity::Warning, line: Some(7), message: "unused".into() }]
            );
        }
    }

    #[test]
    fn keeps_a_line_of_no_known_shape_only_on_failure() {
        let entry = Entry { severity: Severity::Error, line: None, message: "out of registers".into() };
        assert_eq!(parse("out of registers", true), [entry]);
        assert_eq!(parse("No errors.", false), []);
    }
}
