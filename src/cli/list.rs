//! `ndotl list`

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::results::{print, print_table};
use crate::scene::keys;
use crate::shader::interface::feed_table;
use crate::shader::source::library;
use crate::store::Library;
use crate::store::{Sources, Tree};
use crate::{environment, mesh};

/// Show the lighting models, shapes, environments, scene keys and feeds that are built in
#[derive(clap::Args)]
pub struct Args {
    /// Read the library from this folder, not from ./glsl
    #[arg(long, value_name = "DIR")]
    library: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let (library, mut sources) = (Library::open(args.library.as_deref())?, Sources::default());
    let models = library.models().into_iter().map(|name| {
        let file = sources.reader(&library, &Tree::Disk).shader(Path::new(&name))?;
        let summary = file.summary();
        let summary = summary.split_once(": ").map_or(summary.as_str(), |(_, rest)| rest).trim_end_matches('.');
        let origin = if file.is_built_in() { String::new() } else { format!(" ({})", file.text.name) };
        anyhow::Ok(vec![name, format!("{summary}{origin}")])
    });
    let examples = library::FILES
        .iter()
        .filter(|(path, _)| path.starts_with("examples/"))
        .map(|(path, _)| vec![(*path).to_owned()]);
    let sections: [(&str, Vec<Vec<String>>); 6] = [
        ("Lighting models", models.collect::<Result<_>>()?),
        ("Meshes", mesh::BUILT_IN.iter().map(|&(name, what)| vec![name.into(), what.into()]).collect()),
        ("Environments", environment::BUILT_IN.iter().map(|&(name, what)| vec![name.into(), what.into()]).collect()),
        ("Example shaders", examples.collect()),
        (
            "What bind.NAME can feed to a uniform or an attribute",
            feed_table::ROWS.iter().map(|row| vec![row.name.into(), row.help.into()]).collect(),
        ),
        (
            "Scene keys, with their defaults. light2 to light8 add lights.",
            keys::ALL.iter().map(|key| vec![key.name.into(), key.default.into(), key.help.into()]).collect(),
        ),
    ];
    for (index, (heading, mut rows)) in sections.into_iter().enumerate() {
        if index > 0 {
            print("")?;
        }
        rows.iter_mut().for_each(|row| row.insert(0, String::new()));
        print(heading)?;
        print_table(&rows)?;
    }
    Ok(())
}
