//! From a pass's commands to its raster state.

use super::tree::{Command, Operand};
use crate::diagnostic::{Diagnostic, nearest};
use crate::shader::raster::{Blend, BlendFactor, BlendOperation, Comparison, Cull, RasterState};

/// Each list is in the order of the numbers that a property holds for it.
const CULL: [(&str, Cull); 3] = [("Off", Cull::None), ("Front", Cull::Front), ("Back", Cull::Back)];

const SWITCH: [(&str, bool); 4] = [("Off", false), ("On", true), ("False", false), ("True", true)];

const COMPARISONS: [(&str, Comparison); 10] = [
    ("Off", Comparison::Always),
    ("Never", Comparison::Never),
    ("Less", Comparison::Less),
    ("Equal", Comparison::Equal),
    ("LEqual", Comparison::LessEqual),
    ("Greater", Comparison::Greater),
    ("NotEqual", Comparison::NotEqual),
    ("GEqual", Comparison::GreaterEqual),
    ("Always", Comparison::Always),
    ("On", Comparison::LessEqual),
];

const FACTORS: [(&str, BlendFactor); 11] = [
    ("Zero", BlendFactor::Zero),
    ("One", BlendFactor::One),
    ("DstColor", BlendFactor::DestinationColor),
    ("SrcColor", BlendFactor::SourceColor),
    ("OneMinusDstColor", BlendFactor::OneMinusDestinationColor),
    ("SrcAlpha", BlendFactor::SourceAlpha),
    ("OneMinusSrcColor", BlendFactor::OneMinusSourceColor),
    ("DstAlpha", BlendFactor::DestinationAlpha),
    ("OneMinusDstAlpha", BlendFactor::OneMinusDestinationAlpha),
    ("SrcAlphaSaturate", BlendFactor::SourceAlphaSaturate),
    ("OneMinusSrcAlpha", BlendFactor::OneMinusSourceAlpha),
];

const OPERATIONS: [(&str, BlendOperation); 5] = [
    ("Add", BlendOperation::Add),
    ("Sub", BlendOperation::Subtract),
    ("RevSub", BlendOperation::ReverseSubtract),
    ("Min", BlendOperation::Min),
    ("Max", BlendOperation::Max),
];

/// The entries of `[Enum(UnityEngine.Rendering.CullMode)]` and its kin.
pub fn choices(enumeration: &str) -> Vec<(f64, String)> {
    let names: Vec<_> = match enumeration.rsplit('.').next() {
        Some("CullMode") => CULL.iter().map(|own| own.0).collect(),
        Some("CompareFunction") => COMPARISONS[..9].iter().map(|own| own.0).collect(),
        Some("BlendMode") => FACTORS.iter().map(|own| own.0).collect(),
        Some("BlendOp") => OPERATIONS.iter().map(|own| own.0).collect(),
        _ => Vec::new(),
    };
    (0..).map(f64::from).zip(names.into_iter().map(str::to_owned)).collect()
}

struct Operands<'a> {
    command: &'a Command,
    property: &'a mut dyn FnMut(&str) -> Option<f64>,
}

impl Operands<'_> {
    fn error(&self, message: String) -> Diagnostic {
        Diagnostic::error(message).at(self.command.place.clone())
    }

    fn word(&self, index: usize) -> &str {
        if let Some(Operand::Word(word)) = self.command.operands.get(index) { word } else { "" }
    }

    /// `None` for a word. A property that the shader does not have is 0, as any value is that nobody sets.
    fn number(&mut self, index: usize) -> Result<Option<f64>, Diagnostic> {
        match self.command.operands.get(index) {
            Some(Operand::Property(name)) => Ok(Some((self.property)(name).unwrap_or(0.0))),
            Some(Operand::Word(word)) => Ok(word.parse().ok().filter(|number: &f64| number.is_finite())),
            _ => Err(self.error(format!("`{}` lacks a value", self.command.name))),
        }
    }

    fn choose<T: Copy>(&mut self, index: usize, options: &[(&str, T)]) -> Result<T, Diagnostic> {
        let (number, word) = (self.number(index)?, self.word(index));
        let found = match number {
            Some(number) => options.get(number as usize),
            None => options.iter().find(|(own, _)| own.eq_ignore_ascii_case(word)),
        };
        found.map(|(_, value)| *value).ok_or_else(|| {
            let names = Vec::from_iter(options.iter().map(|own| own.0));
            let given = number.map_or(word.to_owned(), |number| number.to_string());
            let help = nearest(word, &names)
                .map_or(format!("it takes {}", names.join(", ")), |near| format!("did you mean `{near}`?"));
            self.error(format!("`{}` cannot be `{given}`", self.command.name)).help(help)
        })
    }
}

/// `property` gives the value of a `[_Property]`. What ndotl leaves out is named in `warnings`.
pub fn raster_state(
    commands: &[Command],
    property: &mut dyn FnMut(&str) -> Option<f64>,
    warnings: &mut Vec<Diagnostic>,
) -> Result<RasterState, Diagnostic> {
    let mut state = RasterState { cull: Cull::Back, ..RasterState::SOLID };
    let (mut factors, mut operation) = ([BlendFactor::One, BlendFactor::Zero], BlendOperation::Add);
    for command in commands {
        let mut operands = Operands { command, property };
        let mut leave_out = |what: &str, help: &str| {
            warnings.push(
                Diagnostic::warning(format!("ndotl does not support {what}")).at(command.place.clone()).help(help),
            );
        };
        match command.name {
            "Cull" => state.cull = operands.choose(0, &CULL)?,
            "ZWrite" => state.writes_depth = operands.choose(0, &SWITCH)?,
            "ZTest" => state.depth_test = operands.choose(0, &COMPARISONS)?,
            "Blend" if operands.word(0).eq_ignore_ascii_case("off") => factors = [BlendFactor::One, BlendFactor::Zero],
            "Blend" => {
                // An odd number of values starts with a render target's index.
                let first = usize::from(command.operands.len() > 2) * (command.operands.len() % 2);
                factors = [operands.choose(first, &FACTORS)?, operands.choose(first + 1, &FACTORS)?];
            }
            "BlendOp" => operation = operands.choose(0, &OPERATIONS)?,
            "Offset" => state.offset = [operands.number(0)?, operands.number(1)?].map(|own| own.unwrap_or(0.0) as f32),
            "ColorMask" => {
                let (bits, word) = (operands.number(0)?, operands.word(0).to_uppercase());
                state.channels = [('R', 8), ('G', 4), ('B', 2)]
                    .map(|(letter, bit)| bits.map_or(word.contains(letter), |own| own as u8 & bit != 0));
                state.writes_color = state.channels.contains(&true);
            }
            "Stencil" => leave_out("the stencil buffer", "the pass is drawn as if it had no `Stencil`"),
            "GrabPass" => leave_out("GrabPass", "the texture that it would fill is one colour"),
            _ => {}
        }
    }
    let replaces = factors == [BlendFactor::One, BlendFactor::Zero] && operation == BlendOperation::Add;
    Ok(RasterState { blend: (!replaces).then(|| Blend::new(factors, operation)), ..state })
}
