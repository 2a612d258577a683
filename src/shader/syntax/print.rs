//! Prints a stream, with its edits, as text whose lines know where they came from.

use std::ops::Range;

use super::edits::{Edit, Edits};
use super::stream::{Directive, Expansion, Run, RunContent, Section, Stream};
use crate::shader::source::lexer::Token;
use crate::shader::source::symbol::Symbol;
use crate::shader::source::unit::Unit;

/// With the macros expanded, so that the driver reads just what the tree holds.
pub fn expanded(stream: &Stream, section: &Section, edits: &Edits) -> Unit {
    let mut printer = Printer::new(stream, edits, false);
    printer.unit.text.reserve(4 * section.tokens.len());
    printer.section(section);
    printer.unit
}

/// With the macros, the indentation and the blank lines. Only a call that an edit reaches into is expanded.
pub fn as_written(stream: &Stream, section: &Section, edits: &Edits) -> Unit {
    let mut printer = Printer::new(stream, edits, true);
    // Beside its `#define`, a macro's name in its own expansion would be expanded a second time.
    let is_unsafe = |own: &&Expansion| stream.tokens[own.tokens.clone()].iter().any(|token| token.has(Token::PAINTED));
    printer.keeps_macros = stream.expansions.iter().filter(is_unsafe).all(|expansion| printer.is_untouched(expansion));
    printer.section(section);
    printer.unit
}

/// Some tokens on one line, with their edits. Macro calls that lie wholly among them stay as written if `keeps_macros`.
pub fn excerpt(stream: &Stream, tokens: Range<usize>, edits: &Edits, keeps_macros: bool) -> String {
    let mut printer = Printer { keeps_macros, is_one_line: true, ..Printer::bare(stream, edits) };
    printer.tokens(tokens);
    printer.unit.text
}

struct Printer<'a> {
    stream: &'a Stream,
    edits: &'a Edits,
    /// Each word as it is printed, by its index. Without it, each is looked up.
    words: Vec<&'a str>,
    unit: Unit,
    keeps_macros: bool,
    keeps_layout: bool,
    is_one_line: bool,
    file: u16,
    /// The source line of the line being written, and the lines of the run that have not been begun.
    line: Option<u32>,
    lines: std::iter::Peekable<std::iter::Flatten<std::vec::IntoIter<Range<u32>>>>,
    /// The file and the byte at which the last token ended. Tokens that touch there may touch here.
    end: Option<(u16, usize)>,
    /// The open brackets of a call to one of the driver's macros.
    driver_call: Option<usize>,
}

impl<'a> Printer<'a> {
    fn bare(stream: &'a Stream, edits: &'a Edits) -> Self {
        Self {
            stream,
            edits,
            words: Vec::new(),
            unit: Unit::default(),
            keeps_macros: false,
            keeps_layout: false,
            is_one_line: false,
            file: 0,
            line: None,
            lines: Vec::new().into_iter().flatten().peekable(),
            end: None,
            driver_call: None,
        }
    }

    fn new(stream: &'a Stream, edits: &'a Edits, keeps_layout: bool) -> Self {
        let mut words: Vec<_> = stream.names.iter().map(|(_, text)| text).collect();
        edits.renames.iter().for_each(|(word, new)| words[word.index()] = new);
        Self { words, unit: Unit::of_files(stream.files.clone()), keeps_layout, ..Self::bare(stream, edits) }
    }

    fn word(&self, word: Symbol) -> &'a str {
        self.words.get(word.index()).copied().unwrap_or_else(|| self.edits.word(self.stream, word))
    }

    fn section(&mut self, section: &Section) {
        for run in &self.stream.runs[section.runs.clone()] {
            self.file = run.file;
            match &run.content {
                RunContent::Code(lines) => {
                    if self.keeps_layout {
                        self.lines = lines.clone().into_iter().flatten().peekable();
                    }
                    self.tokens(run.tokens.clone());
                    self.end_line(u32::MAX);
                }
                RunContent::Directive(Directive::Macro(name), _) if !self.is_needed(*name, section) => {}
                RunContent::Directive(kind, words) => self.directive(run, *kind, words),
            }
        }
    }

    fn is_needed(&self, name: Symbol, section: &Section) -> bool {
        let is_for_driver = section.has_driver_macros && !self.stream.recursive_macros.contains(&name);
        (self.keeps_macros || is_for_driver) && !self.edits.inlined.contains(&name)
    }

    fn directive(&mut self, run: &Run, kind: Directive, words: &[Token]) {
        self.line = Some(words[0].line);
        self.unit.text.push('#');
        self.unit.text.push_str(self.stream.names.text(words[0].symbol));
        self.end = None;
        words[1..].iter().for_each(|&word| self.write(word, self.word(word.symbol)));
        self.end_line(0);
        if let Some(arm) = run.arm.filter(|_| kind == Directive::OpensArm && !self.keeps_layout) {
            self.unit.push(&format!("#define {}", arm.marker()), None);
        }
    }

    fn tokens(&mut self, tokens: Range<usize>) {
        let (stream, mut at) = (self.stream, tokens.start);
        let expansions = &stream.expansions[stream.expansions.partition_point(|own| own.tokens.start < at)..];
        let expansions = expansions.iter().take_while(|own| self.keeps_macros && own.tokens.end <= tokens.end);
        let calls = Vec::from_iter(expansions.filter(|own| self.is_untouched(own)));
        for call in calls {
            self.plain_tokens(at..call.tokens.start);
            let written = &stream.written[call.written.clone()];
            let edit = |token: usize| self.edits.tokens.get(&token);
            let before = edit(call.tokens.start).map_or("", |edit| &edit.before);
            let after = edit(call.tokens.end - 1).map_or("", |edit| &edit.after);
            // Mesa drops the line breaks in a macro's call, and would misnumber every later line.
            self.begin_line(written[0]);
            for (index, &token) in written.iter().enumerate() {
                let (before, after) =
                    (if index == 0 { before } else { "" }, if index + 1 == written.len() { after } else { "" });
                self.write(token, &[before, self.word(token.symbol), after].concat());
            }
            at = call.tokens.end;
        }
        self.plain_tokens(at..tokens.end);
    }

    /// Whether the call as it was written gives what the edits ask for. One that gives nothing is left out.
    fn is_untouched(&self, call: &Expansion) -> bool {
        let is_outside = |(&token, edit): (&usize, &Edit)| {
            edit.text.is_none()
                && (edit.before.is_empty() || token == call.tokens.start)
                && (edit.after.is_empty() || token + 1 == call.tokens.end)
        };
        let is_inlined = |token: &Token| self.edits.inlined.contains(&token.symbol);
        // The driver would paste the new spelling of a renamed word, or make the old one.
        let is_pasted = |token: &Token| {
            let spelt = self.stream.files[usize::from(token.file)].code().get(token.offset as usize..);
            !spelt.is_some_and(|spelt| spelt.starts_with(self.stream.names.text(token.symbol)))
        };
        let (written, tokens) = (&self.stream.written[call.written.clone()], &self.stream.tokens[call.tokens.clone()]);
        let is_renamed = |token: &Token| self.edits.renames.contains_key(&token.symbol);
        let needs_expanding = tokens.is_empty()
            || written.iter().any(is_inlined)
            || written.iter().chain(tokens).any(is_renamed) && tokens.iter().any(is_pasted);
        !needs_expanding && self.edits.tokens.range(call.tokens.clone()).all(is_outside)
    }

    fn plain_tokens(&mut self, tokens: Range<usize>) {
        let mut edits = self.edits.tokens.range(tokens.clone()).peekable();
        for (at, &token) in tokens.clone().zip(&self.stream.tokens[tokens]) {
            let word = self.word(token.symbol);
            let edited = edits
                .next_if(|(own, _)| **own == at)
                .map(|(_, edit)| [&edit.before, edit.text.as_deref().unwrap_or(word), &edit.after].concat());
            if edited.as_ref().is_some_and(String::is_empty) {
                continue;
            }
            if self.driver_call.is_none() {
                self.begin_line(token);
            }
            self.follow_driver_call(token, at);
            self.write(token, edited.as_deref().unwrap_or(word));
        }
    }

    /// A call to a macro of the driver's goes on one line, as in [`Self::tokens`].
    fn follow_driver_call(&mut self, token: Token, at: usize) {
        self.driver_call = match (self.driver_call, token.symbol) {
            (None, _) if token.has(Token::DRIVER_MACRO) && self.stream.symbol(at + 1) == Symbol::OPEN_PAREN => Some(0),
            (Some(open), Symbol::OPEN_PAREN) => Some(open + 1),
            (Some(open), Symbol::CLOSE_PAREN) => open.checked_sub(1).filter(|&open| open > 0),
            (open, _) => open,
        };
    }

    /// Starts the token's line, unless that is the line being written.
    fn begin_line(&mut self, token: Token) {
        if self.is_one_line
            || self.line.is_some_and(|line| line == token.line || self.keeps_layout && line > token.line)
        {
            return;
        }
        self.end_line(token.line);
        self.line = Some(token.line);
        if self.keeps_layout {
            self.lines.next_if_eq(&token.line);
            self.unit.text.push_str(self.stream.files[usize::from(self.file)].indentation(token.line as usize));
        }
    }

    /// Ends the line being written, and adds the run's lines before `next` as blank ones.
    fn end_line(&mut self, next: u32) {
        let blanks = std::iter::from_fn(|| self.lines.next_if(|&line| line < next));
        for line in self.line.take().into_iter().chain(blanks) {
            self.unit.push("", Some((self.file.into(), line)));
        }
    }

    fn write(&mut self, token: Token, text: &str) {
        let start = (token.file, token.offset as usize);
        let is_adjacent =
            self.end.replace((start.0, start.1 + text.len())) == Some(start) && !token.has(Token::EXPANDED);
        if let Some(&last) = self.unit.text.as_bytes().last().filter(|last| !last.is_ascii_whitespace())
            && (token.has(Token::SPACED) || !is_adjacent && would_join(last, text.as_bytes()[0]))
        {
            let is_aligned = self.keeps_layout && !token.has(Token::EXPANDED);
            let before =
                if is_aligned { self.stream.files[usize::from(token.file)].code().get(..start.1) } else { None };
            let spaces = before.map_or(0, |before| before.bytes().rev().take_while(|&byte| byte == b' ').count());
            // Spaces that align tokens stay, but not the indentation of a line that is joined to the one before.
            let is_indented = before.is_some_and(|before| before[..before.len() - spaces].ends_with('\n'));
            self.unit.text.extend(std::iter::repeat_n(' ', if is_indented { 1 } else { spaces.max(1) }));
        }
        self.unit.text.push_str(text);
    }
}

/// Whether two tokens could be read as one, or as a comment, with no space between them.
fn would_join(last: u8, first: u8) -> bool {
    let is_word = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'_';
    let is_operator = |byte: u8| b"+-*/%<>=!&|^#".contains(&byte);
    is_word(last) && is_word(first)
        || is_operator(last) && is_operator(first)
        || last.is_ascii_digit() && first == b'.'
        || last == b'.' && first.is_ascii_digit()
}
