//! `ndotl`, with no command.

use anyhow::Result;

use super::scene_args::SceneArgs;
use super::session::HeadlessSession;
use crate::app;
use crate::diagnostic::say;
use crate::live::check_inputs;
use crate::store::Store;

#[derive(clap::Args)]
pub struct Args {
    /// Say what each frame compiled and drew
    #[arg(short, long)]
    verbose: bool,
    #[command(flatten)]
    scene: SceneArgs,
}

pub fn run(Args { verbose, scene }: Args) -> Result<()> {
    let opened = scene.open()?;
    let mut store = Store::loading(&opened.scene);
    check_inputs(&opened.scene, &mut store)?;
    match app::connect()? {
        Some(events) => app::run(events, opened, Box::new(move || scene.open()), store, verbose),
        None => {
            drop(store);
            let path = super::render::write(&mut HeadlessSession::new(opened)?, None)?;
            say(format_args!("There is no display to open a window on, so the picture is in {}.", path.display()));
            say("`ndotl render --watch` writes a picture again on each save.");
            super::results::print(path.display())
        }
    }
}
