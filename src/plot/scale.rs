//! The axis on which a lobe's values are laid out.

/// How many powers of ten a logarithmic axis shows.
const DECADES: f64 = 5.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Scale {
    #[default]
    Linear,
    /// Shows a highlight and its faint tail together.
    Logarithmic,
}

/// A scale, fitted to some values. It runs from 0 to `length`.
#[derive(Clone, Copy)]
pub struct Axis {
    pub length: f64,
    /// On a logarithmic axis, the power of ten at its start.
    lowest_power: Option<f64>,
}

impl Axis {
    pub fn new(scale: Scale, highest: f64) -> Self {
        match scale {
            Scale::Linear => Self { length: highest, lowest_power: None },
            Scale::Logarithmic => {
                let lowest = highest.log10().ceil() - DECADES;
                // A lobe's foot is the diffuse term, which stays in sight however high the peak is.
                let lowest = lowest.min(-2.0);
                Self { length: highest.log10().ceil() - lowest, lowest_power: Some(lowest) }
            }
        }
    }

    /// How far along the axis a value lies. What is too low for it lies at its start.
    pub fn place(&self, value: f64) -> f64 {
        self.lowest_power.map_or(value, |lowest| (value.log10() - lowest).max(0.0))
    }

    /// The value at a place, as a label.
    pub fn label(&self, place: f64) -> String {
        match self.lowest_power.map(|lowest| (lowest + place).round() as i32) {
            Some(power @ -2..=3) => 10f32.powi(power).to_string(),
            Some(power) => format!("1e{power}"),
            None => (place as f32).to_string(),
        }
    }

    /// A round distance between marks, of which the axis holds at least two.
    pub fn step(&self) -> f64 {
        let power = 10f64.powf((self.length / 2.0).log10().floor());
        let round = [5.0, 2.0].map(|factor| factor * power).into_iter().find(|step| *step <= self.length / 2.0);
        if self.lowest_power.is_some() { (self.length / 5.0).ceil() } else { round.unwrap_or(power) }
    }

    /// The most labels that a grid along it should have. More would fall between a logarithmic axis's powers.
    pub fn most_labels(&self) -> usize {
        if self.lowest_power.is_some() { (self.length as usize + 1).min(10) } else { 6 }
    }
}
