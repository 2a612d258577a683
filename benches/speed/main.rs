//! Times the real binary from outside. Each row is a ratio to something timed in the same run.
//!
//! `cargo bench` runs every group, and `cargo bench -- save png` those named. glslViewer joins in when it is on PATH,
//! Mitsuba when `MITSUBA_PYTHON` or `python3` has it, and f3d when `F3D_PYTHON` or `python3` has it.

mod assets;
mod bare;
mod commands;
#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/cli/support/gltf.rs"]
mod gltf;
mod inputs;
mod light;
mod passes;
mod process;
#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../../tests/cli/support/screen.rs"]
mod screen;
mod text;
mod window;

use self::process::Bench;

type Group = (&'static str, fn(&Bench));

const GROUPS: [Group; 15] = [
    ("save", window::code_edits),
    ("numbers", window::number_edits),
    ("start", window::starts),
    ("live", window::frames),
    ("passes", passes::frames),
    ("png", commands::pictures),
    ("meshes", |bench| {
        assets::formats(bench);
        assets::growth(bench);
        commands::meshes(bench);
    }),
    ("figures", commands::figures),
    ("checking", commands::checking),
    ("inspecting", commands::inspecting),
    ("textures", commands::textures),
    ("light", light::against_mitsuba),
    ("orbit", window::traced),
    ("growth", light::growth),
    ("text", text::reloads),
];

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if let [mode, shader, mesh] = arguments.as_slice()
        && mode == "--bare"
    {
        return bare::run(shader.as_ref(), mesh.as_ref());
    }
    let bench = Bench::new();
    println!("| Job | ndotl | Against | Its figure | Ratio |\n|---|---|---|---|---|");
    for (_, group) in GROUPS.iter().filter(|(name, _)| arguments.is_empty() || arguments.iter().any(|own| own == name))
    {
        group(&bench);
    }
}

/// The ratio is the other's figure over ours: above 1, ndotl is ahead.
fn row(job: &str, ours: f64, unit: &str, against: Option<(&str, f64)>) {
    let figure = |x: f64| format!("{x:.*} {unit}", usize::from(x < 100.0) + usize::from(x < 1.0));
    let (name, theirs, ratio) =
        against.map(|(name, theirs)| (name, figure(theirs), format!("{:.2}", theirs / ours))).unwrap_or_default();
    println!("| {job} | {} | {name} | {theirs} | {ratio} |", figure(ours));
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
