//! Puts the comments back into an exported stage.

use std::sync::Arc;

use super::options::Options;
use crate::diagnostic::one_line;
use crate::shader::interface::parameters::{comment_words, means_color};
use crate::shader::source::unit::Unit;

/// A comment stays in its column up to this one.
const LAST_COLUMN: usize = 120;

/// The lines from `first` on, with their comments.
pub fn readable(unit: &Unit, first: usize, options: &Options) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    let mut last_file = None;
    for (number, code) in unit.text.lines().enumerate().skip(first) {
        let code = code.trim_end();
        let origin = unit.origin(number);
        if code.is_empty() && origin.is_some_and(|(file, line)| file.has_tokens(line)) {
            // An edit has removed the line's code, and its comment goes with it.
            continue;
        }
        let (comment, column) = origin.and_then(|(file, line)| file.comment(line)).unwrap_or_default();
        // A backslash at the end of a comment would swallow the next line.
        let line = match comment.trim_end_matches(['\\', ' ', '\t']) {
            "" => code.to_owned(),
            comment => {
                let comment = if options.variant.linear { without_color_mark(code, comment) } else { comment.into() };
                let column = column.min(LAST_COLUMN).max(if code.is_empty() { 0 } else { code.len() + 2 });
                format!("{code}{}//{comment}", " ".repeat(column - code.len()))
            }
        };
        let file = origin.map(|(file, _)| Arc::as_ptr(file));
        let follows_blank = |lines: &[String]| lines.last().is_none_or(String::is_empty);
        if std::mem::replace(&mut last_file, file) != file && !follows_blank(&lines) {
            lines.push(String::new());
        }
        if !(line.is_empty() && follows_blank(&lines)) {
            lines.push(line);
        }
    }
    lines
}

/// A file of these lines, which says in its second what it is.
pub fn sealed(mut lines: Vec<String>, options: &Options) -> String {
    lines.splice(1..1, options.left_out.iter().map(|list| format!("// Left to the engine: {list}.")));
    // JavaScript ends a comment at these two as well.
    let title = one_line(&options.title).replace(['\u{2028}', '\u{2029}'], " ");
    let (rate, seal) = (options.variant.rate.name(), seal(lines.iter().map(String::as_str)));
    lines.insert(1, format!("// {title}, lit per {rate}. {seal}"));
    lines.join("\n") + "\n"
}

/// What ends an exported file's second line. It holds a hash of all the others.
fn seal<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    let hash = blake3::hash(lines.collect::<Vec<_>>().join("\n").as_bytes());
    format!("Exported by ndotl ({}).", &hash.to_hex()[..8])
}

/// Whether `text` is an export that nobody has edited.
pub fn is_untouched(text: &str) -> bool {
    let others = text.lines().take(1).chain(text.lines().skip(2));
    text.lines().nth(1).is_some_and(|line| line.ends_with(&seal(others)))
}

/// A baked colour has been decoded, and a comment that called it a colour would have ndotl decode it again.
fn without_color_mark(code: &str, comment: &str) -> String {
    let is_baked =
        code.contains('=') && ["uniform ", "const "].iter().any(|start| code.trim_start().starts_with(start));
    let marks = comment_words(comment).filter(|word| is_baked && means_color(word));
    marks.fold(comment.to_owned(), |comment, mark| comment.replace(mark, "linear RGB"))
}
