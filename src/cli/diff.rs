//! `ndotl diff`

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::results::{Status, print_json, print_table};
use crate::compare::{Comparison, read_picture};
use crate::diagnostic::say;
use crate::output::{self, Batch, Details};

/// Measure how two images differ
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ndotl diff before.png after.png -o map.png --max-flip 0.01")]
pub struct Args {
    reference: PathBuf,
    test: PathBuf,
    /// Write the FLIP error map
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Pass while the mean FLIP error is at most this [default: pass only equal pictures]
    #[arg(long, value_name = "MEAN", value_parser = super::scene_args::max_flip)]
    max_flip: Option<f64>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<Status> {
    let (reference, test) = rayon::join(|| read_picture(&args.reference), || read_picture(&args.test));
    let comparison = Comparison::new(&reference?, &test?)
        .with_context(|| format!("cannot compare {} with {}", args.reference.display(), args.test.display()))?;
    if let Some(path) = &args.output {
        output::refuse_inputs(path, [&args.reference, &args.test])?;
        Batch::default().add_picture(path, &Details::NONE, [comparison.map_image()])?.commit()?;
    }
    if args.output.as_deref().is_some_and(output::is_pipe) {
        say(comparison.caption());
    } else if args.json {
        print_json(&comparison.to_json())?;
    } else {
        let largest = comparison.light.map(|light| light.largest.to_string());
        let rows = [
            ("mean FLIP", format!("{:.6}", comparison.flip_mean)),
            ("PSNR", format!("{:.2} dB", comparison.psnr)),
            ("largest difference", largest.unwrap_or(format!("{} of 255", comparison.max_difference))),
            ("differing pixels", format!("{} of {}", comparison.differing_pixels, comparison.size().element_product())),
        ];
        let faults = comparison.light.map(|light| ("NaN or infinite", format!("{} of those", light.non_finite_pixels)));
        let rows: Vec<_> = rows.into_iter().chain(faults).map(|(name, value)| vec![name.to_owned(), value]).collect();
        print_table(&rows)?;
    }
    let passes = args.max_flip.map_or(comparison.differing_pixels == 0, |limit| comparison.flip_mean <= limit);
    Ok(if passes && comparison.non_finite_pixels() == 0 { Status::Done } else { Status::Differs })
}
