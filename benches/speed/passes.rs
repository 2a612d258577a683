//! A shader with buffers and post-processing, timed by the count of frames that it paints.

use std::process::Command;
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::process::{Bench, milliseconds};
use crate::screen::{Running, Screen};
use crate::{median, row};

fn frame_time(mut command: Command, has_panel: bool) -> f64 {
    let screen = Screen::new(1280, 720);
    let _process = Running(command.env("DISPLAY", &screen.display).spawn().unwrap());
    sleep(Duration::from_millis(1500));
    if has_panel {
        screen.act("search --name ^ndotl$ windowfocus --sync key Tab sleep 0.5");
    }
    let (start, count) = (Instant::now(), || screen.pixel(20, 700)[1]);
    let (mut last, mut frames) = (count(), 0);
    while milliseconds(start) < 3000.0 {
        sleep(Duration::from_millis(20));
        let now = count();
        (last, frames) = (now, frames + u32::from(now.wrapping_sub(last)));
    }
    milliseconds(start) / f64::from(frames)
}

pub fn frames(bench: &Bench) {
    bench.write("passes.frag", include_str!("passes.frag"));
    let inputs = format!("passes.frag {}", bench.sphere(5000, false));
    let theirs = || Some(frame_time(bench.viewer(&format!("{inputs} --fullFps"))?, false));
    let (ours, theirs): (Vec<_>, Vec<_>) = (0..3).map(|_| (frame_time(bench.ndotl(&inputs), true), theirs())).unzip();
    let theirs = theirs.into_iter().collect::<Option<_>>().map(|times| ("glslViewer", median(times)));
    row("A frame of three buffers and post-processing", median(ours), "ms", theirs);
}
