//! Puts the host's stage files and a user's shader together into the text of a program.

use std::ops::Range;

use super::code::Code;
use super::condition::Macros;
use super::effect::{Effect, Pass, UserCode};
use super::flatten::flatten;
use super::source::Files;
use super::stages::{self, StagePlan};
use super::unit::Unit;
use super::variant::{Purpose, Stage, Variant};
use super::varyings::{self, Gaps};
use crate::diagnostic::Diagnostic;

#[derive(Debug)]
pub struct Program {
    pub stages: Vec<(Stage, Unit)>,
    /// For each stage, the lines that are the user's.
    pub(super) user_lines: Vec<Range<usize>>,
    pub warnings: Vec<Diagnostic>,
}

impl Effect {
    /// The host's macros for one stage.
    fn host_defines(&self, pass: &Pass, variant: Variant, plan: &StagePlan) -> Vec<(String, String)> {
        let mut defines = stages::defines(self, pass, variant, plan);
        if let Some(UserCode { translated, .. }) = plan.code {
            let (color, kind) = translated.color.clone().unwrap_or(("ndotl_FragColor".into(), "vec4".into()));
            defines.extend([("COLOR", color), ("COLOR_TYPE", kind)]);
            defines.push(("ZERO_OUTPUTS", translated.zero_outputs.clone()));
        }
        defines.into_iter().map(|(name, value)| (format!("NDOTL_{name}"), value)).collect()
    }

    /// What the user's text for a stage reads and is not given. `before` is the host's text of the stage before.
    fn gaps(&self, stage: Stage, before: Option<&Unit>) -> Gaps {
        match before.filter(|_| stage == Stage::Fragment) {
            _ if self.dialect.has_rates() => varyings::in_model(&self.inputs),
            Some(_) if self.has_own_vertex_stage() => Gaps { undeclared: self.undeclared.clone(), ..Gaps::default() },
            Some(before) => varyings::gaps(&Code::new(before), &self.inputs),
            None => Gaps::default(),
        }
    }

    pub fn assemble(&self, pass: &Pass, variant: Variant, reader: &mut dyn Files) -> Result<Program, Vec<Diagnostic>> {
        let mut program = Program { stages: Vec::new(), user_lines: Vec::new(), warnings: Vec::new() };
        // The host's text of each stage, for the check of one stage against the next.
        let mut heads = Vec::new();
        for plan in stages::plan(pass, variant) {
            let version = plan.code.map_or(330, |part| part.version.target());
            let defines = self.host_defines(pass, variant, &plan);
            let mut host = |names: &[&str]| {
                let mut unit = Unit::default();
                for name in names {
                    unit.append(&flatten(&reader.stage(name)?, reader, &[], Macros::for_host(version, &defines))?);
                }
                Ok::<_, Vec<Diagnostic>>(unit)
            };

            let mut unit = Unit::default();
            let origin =
                plan.code.and_then(|part| Some((unit.add_file(&part.original.files()[0]), part.version.line? as u32)));
            unit.push(&format!("#version {version} core"), origin);
            plan.code.inspect(|part| unit.append(&part.translated.extensions));
            unit.define(&defines);
            let head = host(&plan.before)?;
            unit.append(&head);
            let start = unit.line_count();
            if let Some(part) = plan.code {
                unit.define(&pass.defines);
                let gaps = self.gaps(plan.stage, heads.last());
                match gaps.undeclared.as_slice() {
                    [] => unit.append(&part.translated.unit),
                    names => unit.append(&varyings::zero_inputs(&part.translated.unit, names)),
                }
                program.warnings.extend(gaps.warnings);
            }
            program.user_lines.push(start..unit.line_count());
            unit.append(&host(plan.after.as_slice())?);
            program.stages.push((plan.stage, unit));
            heads.push(head);
        }
        if variant.purpose != Purpose::Picture {
            program.warnings.clear();
        } else if let [.., before, fragment] = heads.as_slice()
            && self.dialect.has_rates()
            && program.has_edited_stage()
        {
            let gaps = varyings::gaps(&Code::new(before), &varyings::inputs(&Code::new(fragment)));
            program.warnings.extend(gaps.warnings);
        }
        Ok(program)
    }
}

impl Program {
    pub fn has_edited_stage(&self) -> bool {
        self.stages.iter().flat_map(|(_, unit)| unit.files()).any(|file| file.is_edited_stage())
    }
}
