//! One key at several values.

use anyhow::{Context, Result, ensure};

use super::keys::{self, Kind};
use super::settings::{self, Settings};
use super::value::{self, Value};

/// Above any real table of views, or count of frames.
const MOST_STEPS: usize = 10_000;

/// In each end of a range: a mat4 has the most.
const MOST_NUMBERS: usize = 16;

#[derive(Clone, Debug, PartialEq)]
pub struct Sweep {
    pub key: String,
    pub values: Vec<Value>,
}

impl Sweep {
    pub fn new(key: &str, values: &[String]) -> Result<Self> {
        let (key, count) = (keys::qualify(key), values.len());
        ensure!(count <= MOST_STEPS, "`{key}` is given {count} values, and the limit is {MOST_STEPS}");
        let values: Vec<_> = values.iter().map(|text| settings::parse(&key, text)).collect::<Result<_>>()?;
        ensure!(!keys::is_shared(&key), "`{key}` belongs to the whole picture, and cannot be swept");
        ensure!(!values.is_empty(), "the sweep of `{key}` has no values");
        Ok(Self { key, values })
    }

    /// Reads `10,50,200`, `1,0,0/0,1,0` or `10..200:5`.
    pub fn parse(key: &str, text: &str) -> Result<Self> {
        let kind = keys::kind(&keys::qualify(key))?;
        let split = |separator| text.split_terminator(separator).map(str::to_owned).collect();
        let is_color = matches!(kind, Kind::Color | Kind::Background);
        let values = match kind {
            Kind::Path | Kind::Folders => split(','),
            _ if text.contains("..") => range(text, matches!(kind, Kind::Whole(..)))
                .with_context(|| format!("`{text}` is not a range such as 10..200:5, with 2 to {MOST_STEPS} steps"))?,
            _ if text.contains('/') => split('/'),
            Kind::Numbers(_) | Kind::Direction | Kind::Scale => split('/'),
            _ if is_color && !text.contains('#') => split('/'),
            _ => split(','),
        };
        Self::new(key, &values)
    }

    /// A full turn of an angle, which ends one step before its start so that it loops.
    pub fn turn(key: &str, frames: usize) -> Result<Self> {
        ensure!((2..=MOST_STEPS).contains(&frames), "an animation has 2 to {MOST_STEPS} frames, not {frames}");
        let values = steps(frames + 1).take(frames).map(|t| Value::rounded([360.0 * t])).collect();
        Ok(Self { key: key.into(), values })
    }

    /// Each value, as settings to lay over a view's.
    pub fn settings(&self) -> impl Iterator<Item = Settings> {
        self.values.iter().map(|value| Settings::one(&self.key, value.clone()))
    }
}

/// `count` fractions from 0 to 1, both included.
pub fn steps(count: usize) -> impl Iterator<Item = f64> {
    (0..count).map(move |step| step as f64 / (count - 1).max(1) as f64)
}

fn range(text: &str, whole: bool) -> Option<Vec<String>> {
    let (ends, count) = text.rsplit_once(':')?;
    let count = count.trim().parse().ok().filter(|count| (2..=MOST_STEPS).contains(count))?;
    let (from, to) = ends.split_once("..")?;
    let [from, to] = [from, to].map(|end| value::hex(end).or_else(|| value::numbers(end)));
    let (from, to) = from.zip(to).filter(|(from, to)| from.len() == to.len() && from.len() <= MOST_NUMBERS)?;
    let at = |t: f64| {
        let numbers = from.iter().zip(&to).map(|(a, b)| a + (b - a) * t);
        // Twelve digits drop the noise of the division, so that 0.3 is not 0.30000000000000004.
        let clean = |x: f64| if whole { x.round() } else { format!("{x:.11e}").parse().unwrap_or(x) };
        Value::Numbers(numbers.map(clean).collect()).to_string()
    };
    Some(steps(count).map(at).collect())
}
