//! Gathers what an entry point reaches, and makes tokens of it that know the user's lines.

use ahash::AHashSet;

use super::translator::{Code, Translation, Translator};
use super::types::MemberId;
use crate::shader::source::lexer::{self, Token};
use crate::shader::syntax::module::{Module, Parsed};
use crate::shader::syntax::stream::{Run, RunContent, Section, Stream};

impl Translator<'_> {
    /// The items that these need, and these, each after those that it uses.
    pub(super) fn reach(&mut self, roots: &[usize]) -> Translation<Vec<usize>> {
        let (mut order, mut done, mut open) = (Vec::new(), AHashSet::new(), AHashSet::new());
        let mut stack = Vec::from_iter(roots.iter().rev().map(|&root| (root, false)));
        while let Some((item, is_left)) = stack.pop() {
            if is_left {
                done.insert(item);
                order.push(item);
            } else if !done.contains(&item) {
                if !open.insert(item) {
                    let token = self.items[item].token;
                    return Err(
                        self.error_at(token, format!("`{}` is recursive, which HLSL forbids", self.text(token)))
                    );
                }
                self.translate(item)?;
                stack.push((item, true));
                stack.extend(self.items[item].code.uses.iter().rev().map(|&used| (used, false)));
            }
        }
        Ok(order)
    }

    pub(super) fn members_of(&self, items: &[usize], list: impl Fn(&Code) -> &[MemberId]) -> AHashSet<MemberId> {
        items.iter().flat_map(|&item| list(&self.items[item].code)).copied().collect()
    }

    /// A stage: `interface`, the items, and a `main` that sets the globals and then runs `body`.
    pub(super) fn link(&self, interface: &str, items: &[usize], body: &str, entry: usize) -> Translation<Module> {
        let items = || items.iter().map(|&item| &self.items[item]);
        let mut lines = vec![(interface, entry)];
        lines.extend(items().flat_map(|item| &item.code.lines).map(|(text, token)| (text.as_str(), *token)));
        lines.push(("void main() {", entry));
        lines.extend(items().filter_map(|item| Some((item.code.setup.as_deref()?, item.token))));
        lines.extend([(body, entry), ("}", entry)]);

        let lexed = lexer::lex(&Vec::from_iter(lines.iter().map(|(text, _)| *text)).join("\n"));
        let source = &self.syntax.stream;
        let mut stream = Stream { names: lexed.names, files: source.files.clone(), ..Stream::default() };
        for line in lexed.tokens.chunk_by(|a, b| a.line == b.line) {
            let token = lines[line[0].line as usize].1;
            let call = source.expansion(token).map(|expansion| source.written[expansion.written.start]);
            let Token { offset, line: number, file, .. } = call.unwrap_or(source.tokens[token]);
            let start = stream.tokens.len();
            stream.tokens.extend(line.iter().map(|own| Token { offset, line: number, file, ..*own }));
            match stream.runs.last_mut().filter(|run| run.file == file) {
                Some(run) => run.tokens.end = stream.tokens.len(),
                None => {
                    let (tokens, content) = (start..stream.tokens.len(), RunContent::Code(Vec::new()));
                    stream.runs.push(Run { file, tokens, arm: None, content });
                }
            }
        }
        let (tokens, runs, pragmas) =
            (0..stream.tokens.len(), 0..stream.runs.len(), self.syntax.section.pragmas.clone());
        // GLSL's own front end now applies its limits, and finds the uniforms, the loops and the lookup tables.
        let module = Parsed::new(stream, Section { tokens, runs, pragmas, ..Section::default() })?.check(0..0);
        module.map_err(|error| crate::diagnostic::Diagnostic { message: without_prefixes(&error.message), ..error })
    }
}

/// A message with the user's names for translated functions, structs and globals.
fn without_prefixes(message: &str) -> String {
    let mut parts = message.split("ndotl_");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |text, part| {
        text + part.get(1..).unwrap_or_default().trim_start_matches(|c: char| c.is_ascii_digit())
    })
}
