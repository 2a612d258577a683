//! The command line: one file for each command.

mod check;
mod diff;
mod export;
mod info;
mod list;
mod new;
mod physical;
mod plot;
mod probe;
mod references;
mod render;
mod results;
mod scene_args;
mod session;
mod shader_inputs;
mod test;
mod time;
mod window;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use self::results::Status;
use crate::diagnostic::{Diagnostic, Failure};
use crate::output::to_stdout;

const EXAMPLES: &str = "\
Examples:
  ndotl                                       The four classic models, per vertex and per fragment
  ndotl new my.glsl && ndotl my.glsl          Write a lighting model, and see each save
  ndotl my.glsl phong model.obj --layout wipe
  ndotl render phong sphere --sweep gloss=10,50,200 -o gloss.png

Exit status: 0 done, 1 pictures differ (diff, test) or a model is not physical (check), 2 error.";

/// A workbench for lighting shaders. With no command, it opens the window.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    window: window::Args,
}

#[derive(Subcommand)]
enum Command {
    Render(render::Args),
    Check(check::Args),
    New(new::Args),
    /// Copy the built-in models to ./glsl/models, where they can be edited
    Init,
    List(list::Args),
    Info(info::Args),
    Diff(diff::Args),
    Test(test::Args),
    Probe(probe::Args),
    Plot(plot::Args),
    Time(time::Args),
    Export(export::Args),
    /// Print a completion script for a shell
    Completions {
        shell: clap_complete::Shell,
    },
}

pub fn main() -> ExitCode {
    let status = run(Cli::parse()).unwrap_or_else(|error| {
        Failure::from(error).0.iter().for_each(Diagnostic::print);
        Status::Failed
    });
    ExitCode::from(status as u8)
}

fn run(cli: Cli) -> Result<Status> {
    match cli.command {
        None => window::run(cli.window)?,
        Some(Command::Render(args)) => render::run(args)?,
        Some(Command::Check(args)) => return check::run(&args),
        Some(Command::New(args)) => new::run(&args)?,
        Some(Command::Init) => new::init()?,
        Some(Command::List(args)) => list::run(&args)?,
        Some(Command::Info(args)) => info::run(&args)?,
        Some(Command::Diff(args)) => return diff::run(&args),
        Some(Command::Test(args)) => return test::run(&args),
        Some(Command::Probe(args)) => probe::run(&args)?,
        Some(Command::Plot(args)) => plot::run(&args)?,
        Some(Command::Time(args)) => time::run(&args)?,
        Some(Command::Export(args)) => export::run(&args)?,
        Some(Command::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "ndotl", &mut script);
            to_stdout(|out| out.write_all(&script))?;
        }
    }
    Ok(Status::Done)
}
