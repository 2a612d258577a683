//! `ndotl check`

use ahash::AHashSet;
use anyhow::Result;
use serde_json::json;

use super::physical::{self, Verdict};
use super::results::{Status, print, print_json};
use super::scene_args::SceneArgs;
use super::session::HeadlessSession;
use super::shader_inputs::ShaderInputs;
use crate::diagnostic::{Diagnostic, Failure};
use crate::plot::Plots;

/// Compile, and print errors, warnings and what feeds each input
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  ndotl check my.glsl --per vertex,fragment --json\n  ndotl check my.glsl --physical"
)]
pub struct Args {
    /// Print the messages as JSON, for editors and CI
    #[arg(long)]
    json: bool,
    /// Also test that each model is finite, not negative, reciprocal and makes no light; the status is 1 if not
    #[arg(long)]
    physical: bool,
    #[command(flatten)]
    scene: SceneArgs,
}

#[derive(Default)]
struct Report {
    messages: Vec<Diagnostic>,
    verdicts: Vec<Verdict>,
    inputs: Vec<ShaderInputs>,
}

pub fn run(args: &Args) -> Result<Status> {
    let Report { mut messages, verdicts, inputs } =
        check(args).unwrap_or_else(|error| Report { messages: Failure::from(error).0, ..Report::default() });
    let has_failed = messages.iter().any(Diagnostic::is_error);
    messages.extend(verdicts.iter().flat_map(|verdict| verdict.errors().into_iter().chain(verdict.warning())));
    let errors = messages.iter().filter(|message| message.is_error()).count();
    let warnings = messages.len() - errors;
    if args.json {
        let diagnostics: Vec<_> = messages.iter().map(Diagnostic::to_json).collect();
        let mut json = json!({ "ok": errors == 0, "errors": errors, "warnings": warnings, "diagnostics": diagnostics });
        json["inputs"] = inputs.iter().flat_map(ShaderInputs::to_json).collect();
        if args.physical {
            json["physical"] = verdicts.iter().map(Verdict::to_json).collect();
        }
        print_json(&json)?;
    } else {
        messages.iter().for_each(Diagnostic::print);
        inputs.iter().try_for_each(ShaderInputs::print)?;
        verdicts.iter().filter_map(Verdict::summary).try_for_each(print)?;
        if errors == 0 {
            print("ok")?;
        }
    }
    Ok(match errors {
        0 => Status::Done,
        _ if has_failed => Status::Failed,
        _ => Status::Differs,
    })
}

fn check(args: &Args) -> Result<Report> {
    let mut session = HeadlessSession::new(args.scene.open()?)?;
    let scene = session.opened.scene.clone();
    let animation = scene.animation.as_ref().filter(|animation| args.physical && Plots::depends_on(&animation.key));
    let (mut messages, mut known, mut verdicts) = (Vec::new(), AHashSet::new(), Vec::new());
    let mut inputs = Vec::new();
    for index in 0..if scene.animates_files() || animation.is_some() { scene.frame_count() } else { 1 } {
        let (figure, mut said) = session.figure(&scene.frame(index))?;
        if args.physical && (index == 0 || animation.is_some()) && !said.iter().any(Diagnostic::is_error) {
            let suffix = animation.map(|_| format!(" in frame {}", index + 1)).unwrap_or_default();
            verdicts.extend(physical::judge(&mut session.renderer, &figure, &suffix)?);
            said.extend(physical::untested(&figure));
        }
        messages.extend(said.into_iter().filter(|message| known.insert(message.clone())));
        if index == 0 {
            inputs = ShaderInputs::of(&figure);
        }
        drop(figure);
        session.trim();
    }
    Ok(Report { messages, verdicts, inputs })
}
