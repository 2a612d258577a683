//! `ndotl check`

use ahash::AHashSet;
use anyhow::Result;
use serde_json::json;

use super::results::{Status, print, print_json};
use super::scene_args::SceneArgs;
use super::session::HeadlessSession;
use crate::diagnostic::{Diagnostic, Failure};

/// Compile, and print errors and warnings
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ndotl check my.glsl --per vertex,fragment --json")]
pub struct Args {
    /// Print the messages as JSON, for editors and CI
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    scene: SceneArgs,
}

pub fn run(args: &Args) -> Result<Status> {
    let check = || {
        let mut session = HeadlessSession::new(args.scene.open()?)?;
        let scene = session.opened.scene.clone();
        let (mut messages, mut known) = (Vec::new(), AHashSet::new());
        for index in 0..if scene.animates_files() { scene.frame_count() } else { 1 } {
            messages.extend(
                session.figure(&scene.frame(index))?.1.into_iter().filter(|message| known.insert(message.clone())),
            );
            session.trim();
        }
        anyhow::Ok(messages)
    };
    let messages = check().unwrap_or_else(|error| Failure::from(error).0);
    let errors = messages.iter().filter(|message| message.is_error()).count();
    let warnings = messages.len() - errors;
    if args.json {
        let diagnostics: Vec<_> = messages.iter().map(Diagnostic::to_json).collect();
        print_json(&json!({ "ok": errors == 0, "errors": errors, "warnings": warnings, "diagnostics": diagnostics }))?;
    } else {
        messages.iter().for_each(Diagnostic::print);
        if errors == 0 {
            print("ok")?;
        }
    }
    Ok(if errors == 0 { Status::Done } else { Status::Failed })
}
