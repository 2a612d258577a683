//! A user's text for one stage: its tree, and the text that the driver gets.

use std::borrow::Cow;
use std::sync::Arc;

use super::read::Typed;
use super::rewrite::lifted_numbers::{self, LiftedNumbers};
use super::rewrite::version::Version;
use super::rewrite::{extensions, inputs, names, varyings, watch};
use super::source::file::File;
use super::source::unit::Unit;
use super::syntax::edits::Edits;
use super::syntax::module::Module;
use super::syntax::print;
use super::variant::Stage;
use crate::diagnostic::Diagnostic;

#[derive(Debug)]
pub struct UserCode {
    pub file: Arc<File>,
    pub version: Version,
    pub module: Module,
    /// The text of each `watch(x)`.
    pub watches: Vec<String>,
    pub needs_packing: bool,
    /// The host's text that stands right behind the user's, and tells the stage files about it.
    pub epilogue: String,
    /// Words that the host needs for itself, in an export too.
    pub hosts_words: &'static [&'static str],
    stage: Stage,
    edits: Edits,
    text: Unit,
}

impl UserCode {
    /// Makes the edits that every dialect needs. `rewrite` adds the dialect's own, and returns the epilogue.
    pub fn new(
        Typed { file, version, module }: Typed,
        stage: Stage,
        hosts_words: &'static [&'static str],
        rewrite: impl FnOnce(&Module, &mut Edits) -> String,
    ) -> Result<Self, Vec<Diagnostic>> {
        let mut edits = Edits::default();
        names::modernize(&module, &mut edits, version, names::OWN);
        names::enter_host(&module, &mut edits, stage);
        hosts_words.iter().for_each(|word| names::rename(&module, &mut edits, word, format!("{}{word}", names::OWN)));
        inputs::dissolve_blocks(&module, &mut edits);
        module.tree.precisions.iter().for_each(|statement| edits.remove(statement.clone()));
        let watches = watch::number(&module, &mut edits).map_err(|error| vec![error])?;
        if stage == Stage::Fragment {
            varyings::demote_outputs(&module, &mut edits);
        }
        let epilogue = rewrite(&module, &mut edits);
        let (text, needs_packing) =
            (print::expanded(&module.stream, &module.section, &edits), extensions::needs_packing(&module));
        Ok(Self { file, version, module, watches, needs_packing, epilogue, hosts_words, stage, edits, text })
    }

    /// Like [`Self::text`], with its numbers lifted into uniforms that it does not declare.
    pub fn twin(&self, undeclared: &[String]) -> (Unit, LiftedNumbers) {
        let mut edits = self.edits.clone();
        varyings::zero_inputs(&self.module, &mut edits, undeclared);
        let lifted = lifted_numbers::lift(&self.module, &mut edits, self.stage);
        (print::expanded(&self.module.stream, &self.module.section, &edits), lifted)
    }

    /// The text for the driver, in which the inputs of these names hold 0.
    pub fn text(&self, undeclared: &[String]) -> Cow<'_, Unit> {
        if undeclared.is_empty() {
            return Cow::Borrowed(&self.text);
        }
        let mut edits = self.edits.clone();
        varyings::zero_inputs(&self.module, &mut edits, undeclared);
        Cow::Owned(print::expanded(&self.module.stream, &self.module.section, &edits))
    }
}
