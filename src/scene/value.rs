//! The values that keys take, and how each kind is spelt.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};

pub const LONGEST_SIDE: u32 = 65_535;
pub const MOST_PIXELS: u64 = 1 << 29;

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Bool(bool),
    Numbers(Vec<f64>),
    Text(String),
    Paths(Vec<PathBuf>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Bool,
    /// Between two bounds, both allowed.
    Number(f64, f64),
    Whole(u32, u32),
    Numbers(usize),
    Direction,
    Scale,
    Color,
    Background,
    Choice(&'static [&'static str]),
    Size,
    Path,
    Folders,
    /// A shader's parameter, whose type is known only once the shader is compiled.
    Parameter,
    /// One line of ASCII, as GLSL takes it.
    Text,
}

impl Kind {
    /// `name` is what the message calls the key.
    pub fn parse(self, name: &str, text: &str) -> Result<Value> {
        self.value(text).ok_or_else(|| anyhow!("`{name}` takes {}, not `{text}`", self.spelling()))
    }

    fn value(self, raw: &str) -> Option<Value> {
        let text = raw.trim();
        let such = |test: &dyn Fn(&[f64]) -> bool| numbers(text).filter(|n| test(n)).map(Value::Numbers);
        let triple = |numbers: Vec<f64>| match numbers.len() {
            1 => Some(numbers.repeat(3)),
            3 => Some(numbers),
            _ => None,
        };
        match self {
            Self::Bool => match text.to_lowercase().as_str() {
                "true" | "on" | "yes" | "1" => Some(Value::Bool(true)),
                "false" | "off" | "no" | "0" => Some(Value::Bool(false)),
                _ => None,
            },
            Self::Number(low, high) => such(&|n| matches!(n, [x] if (low..=high).contains(x))),
            Self::Whole(low, high) => such(&|n| matches!(n, [x] if is_whole(*x, low, high))),
            Self::Numbers(count) => such(&|n| n.len() == count),
            Self::Direction => such(&|n| n.len() == 3 && n.iter().any(|x| *x != 0.0)),
            Self::Scale => triple(numbers(text)?).filter(|n| !n.contains(&0.0)).map(Value::Numbers),
            Self::Background if text == "transparent" => Some(Value::Text(text.to_owned())),
            Self::Color | Self::Background => triple(hex(text).or_else(|| numbers(text))?)
                .filter(|n| n.iter().all(|x| (0.0..=1.0).contains(x)))
                .map(Value::Numbers),
            Self::Choice(names) => names.contains(&text).then(|| Value::Text(text.to_owned())),
            Self::Size => numbers(&text.replace(['x', 'X', '×'], ","))
                .filter(|n| n.len() == 2 && n.iter().all(|x| is_whole(*x, 1, LONGEST_SIDE)))
                .filter(|n| n[0] * n[1] <= MOST_PIXELS as f64)
                .map(Value::Numbers),
            Self::Path | Self::Folders => (!text.is_empty()).then(|| Value::Paths(vec![raw.into()])),
            Self::Parameter => {
                (hex(text).or_else(|| numbers(text)).map(Value::Numbers)).or_else(|| Self::Bool.value(text))
            }
            Self::Text => (text.chars().all(|c| c.is_ascii_graphic() || c == ' ') && !text.contains('\\'))
                .then(|| Value::Text(text.to_owned())),
        }
    }

    pub fn spelling(self) -> String {
        match self {
            Self::Bool => "true or false".into(),
            Self::Number(low, _) if low == f64::MIN => "a number".into(),
            Self::Number(low, high) if high == f64::MAX => format!("a number, {low} or more"),
            Self::Number(low, high) => format!("a number from {low} to {high}"),
            Self::Whole(low, high) => format!("a whole number from {low} to {high}"),
            Self::Numbers(count) => ["x", "y", "z", "w"][..count].join(","),
            Self::Direction => "x,y,z, not all 0".into(),
            Self::Scale => "x,y,z or one number, none of them 0".into(),
            Self::Color => "r,g,b from 0 to 1, or #rrggbb".into(),
            Self::Background => "r,g,b from 0 to 1, #rrggbb or transparent".into(),
            Self::Choice(names) => format!("one of {}", names.join(", ")),
            Self::Size => format!(
                "WIDTHxHEIGHT, each from 1 to {LONGEST_SIDE} and at most {} megapixels",
                MOST_PIXELS / 1_000_000
            ),
            Self::Path => "a path".into(),
            Self::Folders => "a list of folders".into(),
            Self::Parameter => "a number, numbers parted by commas, #rrggbb, true or false".into(),
            Self::Text => "one line of ASCII text".into(),
        }
    }
}

/// Whether `path` is a bare word, which names something built in, not a file.
pub fn is_name(path: &Path) -> bool {
    path.extension().is_none() && path.file_name() == Some(path.as_os_str())
}

fn is_whole(x: f64, low: u32, high: u32) -> bool {
    x.fract() == 0.0 && (f64::from(low)..=f64::from(high)).contains(&x)
}

/// Shaders compute in single precision, so a number must be finite there too.
pub(super) fn numbers(text: &str) -> Option<Vec<f64>> {
    text.split(',').map(|word| word.trim().parse().ok().filter(|x: &f64| (*x as f32).is_finite())).collect()
}

pub(super) fn hex(text: &str) -> Option<Vec<f64>> {
    let digits = text.strip_prefix('#').filter(|d| d.len() == 6 && d.bytes().all(|b| b.is_ascii_hexdigit()))?;
    let [_, rgb @ ..] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
    Some(rgb.map(|byte| f64::from(byte) / 255.0).into())
}

impl Value {
    /// Numbers from a control or a gesture, cut to digits worth keeping in a scene or a command.
    pub fn rounded(numbers: impl IntoIterator<Item = f64>) -> Self {
        let round = |x: f64| match x.abs() {
            ..1e-12 => 0.0,
            ..1.0 => format!("{x:.4e}").parse().unwrap_or(x),
            _ => (x * 1e4).round() / 1e4,
        };
        Self::Numbers(numbers.into_iter().map(round).collect())
    }

    pub fn numbers(&self) -> &[f64] {
        match self {
            Self::Numbers(numbers) => numbers,
            Self::Bool(true) => &[1.0],
            Self::Bool(false) => &[0.0],
            _ => &[],
        }
    }

    pub fn paths(&self) -> &[PathBuf] {
        if let Self::Paths(paths) = self { paths } else { &[] }
    }

    /// The `#rrggbb` spelling, where that is exact and the numbers would be long.
    pub(super) fn as_hex(&self) -> Option<String> {
        let [r, g, b] = <[f64; 3]>::try_from(self.numbers()).ok()?.map(|x| (x * 255.0).round() as u8);
        let text = format!("#{r:02x}{g:02x}{b:02x}");
        (hex(&text)? == self.numbers() && self.numbers().iter().any(|x| x.to_string().len() > 8)).then_some(text)
    }
}

/// The spelling that `--set` reads back.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let list = |items: Vec<String>| items.join(",");
        f.write_str(&match self {
            Self::Bool(flag) => flag.to_string(),
            Self::Numbers(n) => self.as_hex().unwrap_or_else(|| list(n.iter().map(f64::to_string).collect())),
            Self::Text(text) => text.clone(),
            Self::Paths(paths) => list(paths.iter().map(|path| path.display().to_string()).collect()),
        })
    }
}
