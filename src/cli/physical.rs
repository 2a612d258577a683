//! The findings of `ndotl check --physical`, as messages and as JSON.

use anyhow::{Result, ensure};
use glam::DVec3;
use serde_json::{Value, json};

use super::results::number;
use crate::diagnostic::Diagnostic;
use crate::plot::lighting_functions;
use crate::prepare::PreparedScene;
use crate::render::Renderer;
use crate::render::tools::physics::{Extreme, Physics};

/// What was found of one lighting function.
pub struct Verdict {
    name: String,
    physics: Physics,
}

/// One way in which a model fails.
struct Fault {
    at: Extreme,
    message: String,
    help: &'static str,
}

/// A verdict for each lighting function of the figure, whose name gets `suffix`.
pub fn judge(renderer: &mut Renderer, figure: &PreparedScene, suffix: &str) -> Result<Vec<Verdict>> {
    let functions = lighting_functions(figure);
    ensure!(
        !functions.is_empty(),
        "--physical tests lighting models and .brdf files, and none of these shaders is one"
    );
    let judge = |(name, prepared): (String, _)| {
        Ok(Verdict { name: name + suffix, physics: Physics::measure(renderer, prepared)? })
    };
    functions.into_iter().map(judge).collect()
}

/// A warning for each shader that gets no verdict.
pub fn untested(figure: &PreparedScene) -> impl Iterator<Item = Diagnostic> {
    let others = figure.prepared().map(|prepared| prepared.effect()).filter(|effect| !effect.is_lighting_model());
    others.map(|effect| {
        Diagnostic::warning(format!("{} is not a lighting model, so its physics is not tested", effect.file.text.name))
    })
}

impl Verdict {
    pub fn errors(&self) -> Vec<Diagnostic> {
        let faults = self.tests().into_iter().filter_map(|(_, fault)| fault);
        faults.map(|fault| Diagnostic::error(format!("{} {}", self.name, fault.message)).help(fault.help)).collect()
    }

    pub fn warning(&self) -> Option<Diagnostic> {
        let at = self.physics.speck.filter(|_| self.physics.non_finite.is_none())?;
        let message = format!("{} returns {} where the viewer is exactly in line with the light", self.name, at.value);
        Some(
            Diagnostic::warning(message)
                .help("V·H can round to above 1, so clamp it before pow() or acos(); and L + V can be 0"),
        )
    }

    /// The line for a model that passes.
    pub fn summary(&self) -> Option<String> {
        let albedo = self.physics.albedo.filter(|_| self.errors().is_empty())?;
        Some(format!("{} is physical, and reflects at most {:.1}% of the light", self.name, 100.0 * albedo.value))
    }

    pub fn to_json(&self) -> Value {
        let albedo = self.physics.albedo.map(|albedo| number(albedo.value as f32));
        let mut object = json!({ "label": self.name, "ok": self.errors().is_empty(), "max_albedo": albedo });
        let direction = |direction| {
            let [angle, azimuth] = degrees(direction);
            json!({ "angle": angle, "azimuth": azimuth })
        };
        for (test, fault) in self.tests() {
            object[test] = fault.map_or(json!({ "ok": true }), |Fault { at, message, .. }| {
                let (light, viewer) = (direction(at.light), at.viewer.map(direction));
                json!({ "ok": false, "message": message, "light": light, "viewer": viewer, "value": number(at.value as f32) })
            });
        }
        if let Some(asymmetry) = self.physics.asymmetry {
            object["reciprocal"]["swapped"] = number(asymmetry.swapped as f32);
        }
        object
    }

    fn tests(&self) -> [(&'static str, Option<Fault>); 5] {
        let physics = &self.physics;
        let finite = physics.non_finite.map(|at| Fault {
            at,
            message: format!("is not finite: it returns {} {}", at.value, place(at)),
            help: "look for a division by a cosine, pow() or sqrt() of a negative number, and normalize() of zero",
        });
        let negative = physics.negative.map(|at| Fault {
            at,
            message: format!("is negative: it returns {} {}", figure(at.value), place(at)),
            help: "a cosine needs max(…, 0.0), and so may a fitted term",
        });
        let reciprocal = physics.asymmetry.map(|asymmetry| Fault {
            at: asymmetry.at,
            message: format!(
                "is not reciprocal: its BRDF is {} {}, and {} with the two swapped",
                figure(asymmetry.at.value),
                place(asymmetry.at),
                figure(asymmetry.swapped)
            ),
            help: "each term of `shade` needs one factor N·L, and the rest must treat the light and the viewer alike",
        });
        let gain = physics.gain().map(|at| Fault {
            at,
            message: format!("makes light: it reflects {} times what it receives {}", figure(at.value), place(at)),
            help: "`ndotl plot --chart energy` shows this for each angle",
        });
        let leak = physics.leak.map(|at| Fault {
            at,
            message: format!(
                "makes light from behind: it returns {:.1}% of full strength {}",
                100.0 * at.value,
                place(at)
            ),
            help: "no light arrives from behind the surface, so `shade` should return 0 where N·L is below 0",
        });
        [
            ("finite", finite),
            ("non_negative", negative),
            ("reciprocal", reciprocal),
            ("conserves_energy", gain),
            ("dark_from_behind", leak),
        ]
    }
}

/// From the normal, and round it from the tangent; to a tenth of a degree.
fn degrees(direction: DVec3) -> [f64; 2] {
    let tenths = |radians: f64| (radians.to_degrees() * 10.0).round().rem_euclid(3600.0) / 10.0 + 0.0;
    let angle = tenths(direction.truncate().length().atan2(direction.z));
    [angle, if angle % 180.0 == 0.0 { 0.0 } else { tenths(direction.y.atan2(direction.x)) }]
}

fn place(at: Extreme) -> String {
    let angles = |direction| match degrees(direction) {
        [angle, 0.0] => format!("{angle}°"),
        [angle, azimuth] => format!("{angle}° (azimuth {azimuth}°)"),
    };
    let viewer = at.viewer.map(|viewer| format!(" and the viewer at {}", angles(viewer))).unwrap_or_default();
    format!("with the light at {}{viewer} from the normal", angles(at.light))
}

/// Three significant digits.
fn figure(value: f64) -> String {
    format!("{value:.*}", (2.0 - value.abs().log10().floor()).clamp(0.0, 5.0) as usize)
}
