//! Finds the stages of a file that holds several: under macros that it tests, or after lines such as `#shader vertex`.

use std::sync::Arc;

use crate::shader::interface::words::Words;
use crate::shader::read::Request;
use crate::shader::source::file::File;
use crate::shader::source::symbol::Symbol;
use crate::shader::variant::Stage;

/// A stage's text: a file, and the macros that pick the stage out of it.
#[derive(Clone)]
pub struct StageText {
    pub file: Arc<File>,
    defines: Vec<(String, String)>,
    /// The macros of the file's other stages.
    others: Vec<String>,
}

impl StageText {
    pub fn whole(file: Arc<File>) -> Self {
        Self { file, defines: Vec::new(), others: Vec::new() }
    }

    /// `base` with this stage's macros, and without those of the others.
    pub fn request(&self, base: &Request) -> Request {
        let kept = base.defines.iter().filter(|(name, _)| !self.others.contains(name));
        Request { defines: kept.chain(&self.defines).cloned().collect(), ..base.clone() }
    }
}

/// The stage that a name such as `VERTEX`, `COMPILING_FS` or `pixel` stands for.
fn stage_named(name: &str) -> Option<Stage> {
    let words = Words::of(name);
    let rows = [
        ("vertex vert vs", Stage::Vertex),
        ("geometry geom gs", Stage::Geometry),
        ("fragment frag fs pixel", Stage::Fragment),
    ];
    let is = |list: &str| {
        words.has(list) && words.has_only(&format!("{list} shader stage program compiling compile type is"))
    };
    rows.into_iter().find(|row| is(row.0)).map(|row| row.1)
}

fn marker(line: &str) -> Option<Stage> {
    let mut words = line.trim_start().strip_prefix('#')?.split_whitespace();
    matches!(words.next()?, "shader" | "type" | "stage").then(|| stage_named(words.next()?))?
}

/// What stands before the first marker belongs to every stage.
fn section(file: &File, stage: Stage) -> Option<StageText> {
    file.code().lines().find(|line| marker(line) == Some(stage))?;
    let mut current = None;
    let keep = |line| {
        current = marker(line).or(current);
        if marker(line).is_none() && current.is_none_or(|own| own == stage) { line } else { "" }
    };
    let code = Vec::from_iter(file.code().lines().map(keep)).join("\n") + "\n";
    Some(StageText::whole(Arc::new(file.with_code(&code))))
}

/// The vertex, the geometry and the fragment stage, if the file has a vertex stage too. `is_set` tells the user's macros.
pub fn split(file: &Arc<File>, is_set: impl Fn(&str) -> bool) -> Option<(StageText, Option<StageText>, StageText)> {
    if !file.code().contains("gl_Position") {
        return None;
    } else if let Some((vertex, fragment)) = section(file, Stage::Vertex).zip(section(file, Stage::Fragment)) {
        return Some((vertex, section(file, Stage::Geometry), fragment));
    }
    let tested = Vec::from_iter(
        file.macro_names(Symbol::IF).into_iter().filter_map(|(name, _)| Some((stage_named(name)?, name))),
    );
    let under = |stage: Stage| {
        let names = tested.iter().filter(|own| own.0 == stage).map(|own| own.1);
        let defines = names.map(|name| (name.to_owned(), "1".to_owned()));
        let others = tested.iter().filter(|own| own.0 != stage).map(|own| own.1.to_owned()).collect();
        StageText { file: file.clone(), defines: defines.collect(), others }
    };
    let geometry = Some(under(Stage::Geometry)).filter(|own| !own.defines.is_empty());
    let is_split = !tested.is_empty() && !tested.iter().any(|own| is_set(own.1));
    is_split.then(|| (under(Stage::Vertex), geometry, under(Stage::Fragment)))
}
