//! Puts the host's stage files and a user's shader together into the text of a program.

use std::ops::Range;

use super::effect::Effect;
use super::interface::varyings::{self, Gaps};
use super::read::HostText;
use super::rewrite::extensions;
use super::rewrite::lifted_numbers::LiftedNumbers;
use super::source::files::{Files, HostRequest};
use super::source::unit::Unit;
use super::stages;
use super::syntax::edits::Edits;
use super::syntax::print;
use super::variant::{Purpose, Stage, Variant};
use crate::diagnostic::Diagnostic;

/// About a page of code.
const SHORT_TOKENS: usize = 800;

#[derive(Debug, Default)]
pub struct Program {
    pub stages: Vec<(Stage, Unit)>,
    /// For each stage, the lines that are the user's.
    pub(super) user_lines: Vec<Range<usize>>,
    pub warnings: Vec<Diagnostic>,
    /// Whether it is sure to compile in a moment.
    pub is_short: bool,
    /// Empty, but for a twin.
    pub lifted: LiftedNumbers,
    /// The index of its pass.
    pub pass: usize,
}

fn read_host((names, version, defines): &HostRequest, files: &mut dyn Files) -> Result<HostText, Vec<Diagnostic>> {
    HostText::read(names, *version, defines, &[], files)
}

/// The stage files keep their macros, since the user's code may call them. Most programs and all saves share their text.
fn print_host(request: &HostRequest, files: &mut dyn Files) -> Result<Unit, Vec<Diagnostic>> {
    if let Some(known) = files.printed_texts().and_then(|texts| texts.lock().ok()?.get(request).cloned()) {
        return Ok(known);
    }
    let host = read_host(request, files)?;
    let unit = print::as_written(&host.stream, &host.section, &Edits::default());
    if let Some(mut texts) = files.printed_texts().and_then(|texts| texts.lock().ok()) {
        texts.insert(request.clone(), unit.clone());
    }
    Ok(unit)
}

impl Effect {
    /// What the user's text for a stage reads and is not given. `before` is the host's text of the stage before.
    fn gaps(&self, stage: Stage, before: Option<&HostRequest>, files: &mut dyn Files) -> Result<Gaps, Vec<Diagnostic>> {
        Ok(if self.is_lighting_model() {
            varyings::in_model(&self.inputs)
        } else if stage != Stage::Fragment || self.inputs.is_empty() {
            Gaps::default()
        } else if let Some(vertex) = before.filter(|_| !self.has_own_vertex_stage()) {
            varyings::gaps(&read_host(vertex, files)?.check()?, &self.inputs)
        } else {
            Gaps { undeclared: self.undeclared.clone(), ..Gaps::default() }
        })
    }

    pub fn assemble(&self, pass: usize, variant: Variant, files: &mut dyn Files) -> Result<Program, Vec<Diagnostic>> {
        self.assemble_as(pass, variant, false, files)
    }

    /// The same program with the user's numbers lifted into uniforms. `None` if it has none.
    pub fn assemble_twin(&self, pass: usize, variant: Variant, files: &mut dyn Files) -> Option<Program> {
        let is_users = |plan: &stages::StagePlan| {
            plan.code.is_some_and(|code| code.module.stream.files.iter().any(|file| !file.is_built_in()))
        };
        let has_users_code = stages::plan(&self.passes[pass], variant).iter().any(is_users);
        let twin = has_users_code.then(|| self.assemble_as(pass, variant, true, files))?.ok()?;
        (!twin.lifted.is_empty()).then_some(twin)
    }

    fn assemble_as(
        &self,
        pass: usize,
        variant: Variant,
        is_twin: bool,
        files: &mut dyn Files,
    ) -> Result<Program, Vec<Diagnostic>> {
        let (mut program, pass) = (Program { pass, ..Program::default() }, &self.passes[pass]);
        // The host's text of each stage, for the check of one stage against the next.
        let mut heads = Vec::new();
        let tokens: usize = stages::plan(pass, variant)
            .iter()
            .filter_map(|plan| plan.code)
            .map(|code| code.module.section.tokens.len())
            .sum();
        program.is_short = tokens <= SHORT_TOKENS && !self.has_loops && variant.tracing.is_none();
        for plan in stages::plan(pass, variant) {
            let version = plan.code.map_or(330, |code| code.version.target());
            let defines = stages::defines(self, pass, variant, &plan).into_iter();
            let defines: Vec<_> = defines.map(|(name, value)| (format!("NDOTL_{name}"), value)).collect();

            let mut unit = Unit::default();
            let origin = plan.code.and_then(|code| Some((unit.add_file(&code.file), code.version.line?)));
            unit.push(&format!("#version {version} core"), origin);
            plan.code.inspect(|code| unit.append(&extensions::hoist(&code.module, code.needs_packing)));
            unit.define(&defines);
            let request = |names: &[&'static str]| (names.to_vec(), version, defines.clone());
            let head = request(&plan.before);
            unit.append(&print_host(&head, files)?);
            let start = unit.line_count();
            if let Some(code) = plan.code {
                let gaps = self.gaps(plan.stage, heads.last(), files)?;
                if is_twin {
                    let (text, mut lifted) = code.twin(&gaps.undeclared);
                    unit.append(&print_host(&request(&["twin.glsl"]), files)?);
                    lifted.numbers.iter().for_each(|(name, _)| unit.push(&format!("uniform float {name};"), None));
                    unit.append(&text);
                    program.lifted.numbers.append(&mut lifted.numbers);
                    program.lifted.may_steer_loops |= lifted.may_steer_loops;
                    program.lifted.defaults.append(&mut lifted.defaults);
                } else {
                    unit.append(&code.text(&gaps.undeclared));
                }
                program.warnings.extend(gaps.warnings);
            }
            program.user_lines.push(start..unit.line_count());
            plan.code.inspect(|code| unit.push_lines(&code.epilogue));
            if let Some(after) = plan.after {
                unit.append(&print_host(&request(&[after]), files)?);
            }
            program.stages.push((plan.stage, unit));
            heads.push(head);
        }
        if variant.purpose != Purpose::Picture {
            program.warnings.clear();
        } else if self.is_lighting_model()
            && program.has_edited_stage()
            && let (Some(fragment), Some(before)) = (heads.pop(), heads.pop())
        {
            let (before, fragment) = (read_host(&before, files)?.check()?, read_host(&fragment, files)?.check()?);
            program.warnings.extend(varyings::gaps(&before, &varyings::inputs(&fragment)).warnings);
        }
        Ok(program)
    }
}

impl Program {
    /// Whether an edited stage file runs before the fragment stage.
    pub fn has_edited_vertex_stage(&self) -> bool {
        let early = self.stages.iter().filter(|(stage, _)| *stage != Stage::Fragment);
        early.flat_map(|(_, unit)| unit.files()).any(|file| file.is_edited_stage())
    }

    pub fn has_edited_stage(&self) -> bool {
        self.stages.iter().flat_map(|(_, unit)| unit.files()).any(|file| file.is_edited_stage())
    }
}
