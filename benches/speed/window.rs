//! The window under Xvfb, timed by when its pixels change.

use std::path::PathBuf;
use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::inputs::{Edit, long_preamble, marker};
use crate::process::{Bench, Cost, milliseconds, peak_mebibytes};
use crate::screen::{Running, Screen};
use crate::{median, row};

/// A viewer on a screen of its own, showing one file.
struct Viewer<'a> {
    process: Running,
    screen: Screen,
    file: PathBuf,
    preamble: &'a str,
    start: Cost,
}

impl<'a> Viewer<'a> {
    fn open(bench: &Bench, mut command: Command, name: &str, preamble: &'a str) -> Self {
        let (screen, file) = (Screen::new(1280, 720), bench.path(name));
        bench.write(name, format!("{preamble}{}", marker(&file, 20, None)));
        let start = Instant::now();
        let process = Running(command.env("DISPLAY", &screen.display).spawn().unwrap());
        let milliseconds = wait_for_mark(&screen, 20, start).expect("the first picture never came");
        // The memory counts what follows the first picture too, such as anti-aliasing.
        sleep(Duration::from_secs_f64(milliseconds / 700.0));
        let start = Cost { milliseconds, mebibytes: peak_mebibytes(process.0.id()).unwrap() };
        Self { process, screen, file, preamble, start }
    }

    /// Pauses are spread, to meet a viewer that polls at every phase.
    fn save(&self, edit: Edit, step: u8, pause: f64, spread: f64) -> f64 {
        sleep(Duration::from_secs_f64(pause + spread * f64::from(step * 8 % SAVES) / f64::from(SAVES)));
        let (mark, start) = (30 + 7 * step, Instant::now());
        std::fs::write(&self.file, format!("{}{}", self.preamble, marker(&self.file, mark, Some(edit)))).unwrap();
        wait_for_mark(&self.screen, mark, start).unwrap_or(f64::INFINITY)
    }

    fn idle_percent(&self) -> f64 {
        let nanoseconds = || -> f64 {
            let tasks = std::fs::read_dir(format!("/proc/{}/task", self.process.0.id())).unwrap().flatten();
            tasks
                .filter_map(|task| {
                    std::fs::read_to_string(task.path().join("schedstat")).ok()?.split(' ').next()?.parse::<f64>().ok()
                })
                .sum()
        };
        sleep(Duration::from_secs(1));
        let before = nanoseconds();
        sleep(Duration::from_secs(3));
        (nanoseconds() - before) / 3e7
    }
}

/// Looks at the middle of the screen, and at that of the first of eight views.
fn wait_for_mark(screen: &Screen, mark: u8, since: Instant) -> Option<f64> {
    let is_marked = |[_, green, blue]: [u8; 3]| green.abs_diff(mark) <= 2 && blue.abs_diff(255 - mark) <= 2;
    while milliseconds(since) < 20_000.0 {
        if is_marked(screen.pixel(600, 360)) || is_marked(screen.pixel(122, 190)) {
            return Some(milliseconds(since));
        }
        sleep(Duration::from_micros(500));
    }
    None
}

const SAVES: u8 = 21;
const SIX_MORE_VIEWS: &str = "half-lambert phong blinn-phong --per vertex,fragment";

pub fn code_edits(bench: &Bench) {
    saves(bench, Edit::Code, "A code edit");
}

pub fn number_edits(bench: &Bench) {
    saves(bench, Edit::Number, "A number edit");
}

fn saves(bench: &Bench, edit: Edit, what: &str) {
    let (mesh, preamble) = (bench.sphere(5000, false), long_preamble(bench));
    let ours =
        |name, more, preamble| Viewer::open(bench, bench.ndotl(&format!("{name} {mesh} {more}")), name, preamble);
    let bare =
        bench.command(&[std::env::current_exe().unwrap().to_str().unwrap()], &format!("--bare bare.frag {mesh}"));
    let viewers = [
        ours("one.glsl", "", ""),
        ours("plain.frag", "", ""),
        Viewer::open(bench, bare, "bare.frag", ""),
        ours("eight.glsl", SIX_MORE_VIEWS, ""),
        ours("long.glsl", "", &preamble),
        ours("unity.shader", "", ""),
        ours("heavy.glsl", "", ""),
    ];
    let theirs =
        bench.viewer(&format!("theirs.frag {mesh}")).map(|command| Viewer::open(bench, command, "theirs.frag", ""));
    // They take turns, so that a drift in the machine's speed falls on all alike. Each pause outlasts what follows a save.
    let round = |step| {
        let ours = viewers.each_ref().map(|viewer| viewer.save(edit, step, 0.6, 0.0));
        (ours, theirs.as_ref().map(|viewer| viewer.save(edit, step, 0.8, 0.5)))
    };
    let (rounds, their_rounds): (Vec<_>, Vec<_>) = (0..SAVES).map(round).unzip();
    let [one, plain, bare, eight, long, unity, heavy] =
        std::array::from_fn(|index| median(rounds.iter().map(|round| round[index]).collect()));
    let their_time = theirs.as_ref().map(|_| ("glslViewer", median(their_rounds.into_iter().flatten().collect())));

    let (bare, short) = (Some(("A bare compile, draw and swap", bare)), Some(("A short model", one)));
    row(&format!("{what}, 5,000 triangles, panel open"), one, "ms", their_time);
    row("The same", one, "ms", bare);
    row("The same, with the bare program's own plain shader", plain, "ms", bare);
    row(&format!("{what}, a costly model"), heavy, "ms", bare);
    row(&format!("{what}, two of eight views"), eight, "ms", short);
    row(&format!("{what}, 2,000 lines in 50 includes"), long, "ms", short);
    row(&format!("{what}, a Unity shader of one pass"), unity, "ms", short);
    if edit == Edit::Code {
        row("Idle", viewers[0].idle_percent(), "% CPU", theirs.map(|viewer| ("glslViewer", viewer.idle_percent())));
    }
}

pub fn starts(bench: &Bench) {
    let cases = [
        ("one view", "", bench.sphere(5000, false)),
        ("eight views", SIX_MORE_VIEWS, bench.sphere(5000, false)),
        ("1,000,000 triangles", "", bench.sphere(1_000_000, false)),
        ("1,000,000 triangles, bare", "", bench.sphere(1_000_000, true)),
    ];
    let typical = |costs: &[Cost]| Cost {
        milliseconds: median(costs.iter().map(|cost| cost.milliseconds).collect()),
        mebibytes: median(costs.iter().map(|cost| cost.mebibytes).collect()),
    };
    for (what, more, mesh) in cases {
        let ours = || Viewer::open(bench, bench.ndotl(&format!("ours.glsl {mesh} {more}")), "ours.glsl", "").start;
        let theirs =
            || Some(Viewer::open(bench, bench.viewer(&format!("theirs.frag {mesh}"))?, "theirs.frag", "").start);
        let (ours, theirs): (Vec<_>, Vec<_>) = (0..7).map(|_| (ours(), theirs())).unzip();
        let (ours, theirs) =
            (typical(&ours), theirs.into_iter().collect::<Option<Vec<_>>>().map(|costs| typical(&costs)));
        row(
            &format!("Start to first picture, {what}"),
            ours.milliseconds,
            "ms",
            theirs.map(|cost| ("glslViewer", cost.milliseconds)),
        );
        if what.starts_with('1') {
            row("Its memory", ours.mebibytes, "MiB", theirs.map(|cost| ("glslViewer", cost.mebibytes)));
        }
    }
}

/// The median time of the frames that `script` brings about, as `--verbose` gives it.
fn frame_time(bench: &Bench, arguments: &str, prelude: &str, script: &dyn Fn(u32) -> String) -> f64 {
    let (screen, log) = (Screen::new(1280, 720), bench.path("frames.log"));
    let mut command = bench.ndotl(&format!("{arguments} --verbose"));
    let _process =
        Running(command.env("DISPLAY", &screen.display).stderr(std::fs::File::create(&log).unwrap()).spawn().unwrap());
    sleep(Duration::from_millis(1500));
    screen.act("search --name ^ndotl$ windowfocus --sync");
    screen.act(&format!("{prelude} sleep 1"));
    let before = std::fs::read_to_string(&log).unwrap().len();
    screen.act(&(1..=80).map(|step| format!("{} sleep 0.01 ", script(step))).collect::<String>());
    median_frame(&std::fs::read_to_string(&log).unwrap()[before..])
}

fn median_frame(log: &str) -> f64 {
    median(log.lines().filter_map(|line| line.strip_prefix("frame: ")?.rsplit(' ').nth(1)?.parse().ok()).collect())
}

/// A whole 1280×720 view of traced light: its drafts, and the time from the end of a drag to its last frame.
pub fn traced(bench: &Bench) {
    let scene = format!("cook-torrance {} --env studio --set floor.style=matte --verbose", bench.knot(100_000));
    let (screen, log) = (Screen::new(1280, 720), bench.path("frames.log"));
    let mut command = bench.ndotl(&scene);
    let _process =
        Running(command.env("DISPLAY", &screen.display).stderr(std::fs::File::create(&log).unwrap()).spawn().unwrap());
    // The window logs each frame, so it is idle when its log has stopped growing.
    let last_frame = || {
        let (mut length, mut grown) = (0, Instant::now());
        while length == 0 || grown.elapsed() < Duration::from_secs(2) {
            let now = log.metadata().unwrap().len();
            (length, grown) = (now, if now == length { grown } else { Instant::now() });
            sleep(Duration::from_millis(2));
        }
        (length as usize, grown)
    };
    last_frame();
    screen.act("search --name ^ndotl$ windowfocus --sync");
    screen.act("key Tab mousemove 80 200 mousedown 1");
    let (before, _) = last_frame();
    screen.act(&(1..=400).map(|step| format!("mousemove {} 200 sleep 0.005 ", 80 + step)).collect::<String>());
    let (text, dragged) = (std::fs::read_to_string(&log).unwrap(), Instant::now());
    let clean = last_frame().1 - dragged;
    let (frame, against) = (median_frame(&text[before..]), ("60 frames a second", 1000.0 / 60.0));
    row("A frame while orbiting 100,000 triangles in the studio", frame, "ms", Some(against));
    row(
        "From the end of that drag to the finished picture",
        clean.as_secs_f64() * 1e3,
        "ms",
        Some(("A second", 1000.0)),
    );
}

pub fn frames(bench: &Bench) {
    let mesh = bench.sphere(5000, false);
    let across = |x: u32, y: u32| move |step| format!("mousemove {} {y}", x + step);
    let orbit = |arguments: &str| {
        frame_time(bench, &format!("{arguments} {mesh}"), "mousemove 80 200 mousedown 1", &across(80, 200))
    };
    let eight = orbit("");
    let against = Some(("Orbiting the same views", eight));
    row(
        "A frame while a slider moves, eight views",
        frame_time(bench, &mesh, "mousemove 1100 116 mousedown 1", &across(1100, 116)),
        "ms",
        against,
    );
    row(
        "A frame while the probe hovers, eight views",
        frame_time(bench, &mesh, "key i mousemove 81 130", &across(80, 130)),
        "ms",
        against,
    );
    row(
        "A frame while orbiting the diff layout",
        orbit("phong toon --layout diff"),
        "ms",
        Some(("The grid", orbit("phong toon"))),
    );
}
