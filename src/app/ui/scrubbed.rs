//! A literal that is being dragged. It keeps its type and its suffix, and moves at a speed that suits its size.

/// Points of dragging for each step of a whole number below 100.
const WHOLE_STEP: f64 = 8.0;

#[derive(Clone)]
pub struct Scrubbed {
    value: f64,
    /// What a hundred points add.
    size: f64,
    is_whole: bool,
    suffix: String,
}

fn split(literal: &str) -> (&str, &str) {
    literal.split_at(literal.trim_end_matches(char::is_alphabetic).len())
}

fn is_whole(literal: &str) -> bool {
    !literal.contains(['.', 'e', 'E', 'f', 'F', 'h', 'H'])
}

impl Scrubbed {
    pub fn new(literal: &str) -> Self {
        let (digits, suffix) = split(literal);
        let value: f64 = digits.parse().unwrap_or(0.0);
        let size = match is_whole(literal) {
            true => value.abs().max(100.0 / WHOLE_STEP),
            false if value == 0.0 => 1.0,
            false => value.abs(),
        };
        Self { value, size, is_whole: is_whole(literal), suffix: suffix.into() }
    }

    /// Returns the new literal, if there was a move.
    pub fn drag(&mut self, points: f64, is_fine: bool) -> Option<String> {
        let speed = self.size / if is_fine { 1000.0 } else { 100.0 };
        self.value += points * speed;
        if self.suffix.eq_ignore_ascii_case("u") {
            self.value = self.value.max(0.0);
        }
        let decimals = if self.is_whole { 0 } else { (-speed.log10().floor()).clamp(1.0, 40.0) as usize };
        let rounded: f64 = format!("{:.decimals$}", self.value).parse().ok()?;
        let digits = if self.is_whole { (rounded + 0.0).to_string() } else { format!("{:?}", rounded + 0.0) };
        (points != 0.0).then(|| digits + &self.suffix)
    }

    /// What was typed in place of `saved`. A float stays one, since `1 / 2` is 0 in a shader.
    pub fn respelt(typed: &str, saved: &str) -> String {
        let typed = typed.trim().replace(',', ".");
        let (digits, suffix) = split(&typed);
        let suffix = if suffix.is_empty() && (is_whole(&typed) || !is_whole(saved)) { split(saved).1 } else { suffix };
        match digits.parse::<i64>() {
            // A leading zero would make it octal.
            Ok(whole) => format!("{whole}{}{suffix}", if is_whole(saved) { "" } else { ".0" }),
            Err(_) => format!("{digits}{suffix}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dragged_literal_keeps_its_type_and_gets_no_needless_digits() {
        for (literal, points, is_fine, expected) in [
            ("0.5", 20.0, false, "0.6"),
            ("0.5", 3.0, true, "0.5015"),
            (".25f", -200.0, false, "-0.25f"),
            ("0.", 7.0, false, "0.07"),
            ("200.0", 50.0, false, "300.0"),
            ("1e-5", 100.0, false, "2e-5"),
            ("-1.0", 100.0, false, "0.0"),
            ("4", 16.0, false, "6"),
            ("2u", -99.0, false, "0u"),
        ] {
            assert_eq!(Scrubbed::new(literal).drag(points, is_fine).unwrap(), expected, "{literal}");
        }
        for (typed, saved, expected) in [("2", "1.0f", "2.0f"), ("0,5", "1", "0.5"), ("010", "3u", "10u")] {
            assert_eq!(Scrubbed::respelt(typed, saved), expected);
        }
    }
}
