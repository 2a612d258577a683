//! Starting ndotl and glslViewer in a scratch folder, and timing whole processes.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::median;

pub struct Bench {
    folder: tempfile::TempDir,
    /// The words that start glslViewer, if it is on PATH.
    viewer: Option<Vec<&'static str>>,
}

#[derive(Clone, Copy)]
pub struct Cost {
    pub milliseconds: f64,
    pub mebibytes: f64,
}

pub fn milliseconds(since: Instant) -> f64 {
    since.elapsed().as_secs_f64() * 1e3
}

/// The most memory that a running process has held.
pub fn peak_mebibytes(process: u32) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse().ok())
        .map(|kib: f64| kib / 1024.0)
}

impl Bench {
    pub fn new() -> Self {
        // glslViewer listens on a port, so it gets a network of its own.
        let starts = [vec!["unshare", "-n", "glslViewer"], vec!["unshare", "-rn", "glslViewer"]];
        let works = |words: &Vec<&str>| {
            Command::new(words[0])
                .args(&words[1..])
                .arg("--version")
                .output()
                .is_ok_and(|output| !output.stdout.is_empty())
        };
        let viewer = starts.into_iter().find(works);
        if viewer.is_none() {
            println!("glslViewer is not on PATH, or cannot run under `unshare -n`, so its figures are left out.\n");
        }
        Self { folder: tempfile::tempdir().unwrap(), viewer }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn command(&self, words: &[&str], arguments: &str) -> Command {
        let mut command = Command::new(words[0]);
        command.args(&words[1..]).args(arguments.split_whitespace()).current_dir(self.folder.path());
        command
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .env("XDG_STATE_HOME", self.path("state"))
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        command
    }

    pub fn ndotl(&self, arguments: &str) -> Command {
        self.command(&[env!("CARGO_BIN_EXE_ndotl")], arguments)
    }

    pub fn viewer(&self, arguments: &str) -> Option<Command> {
        Some(self.command(self.viewer.as_ref()?, &format!("{arguments} -x 0 -y 0 -w 1280 -h 720 --noncurses")))
    }

    pub fn time(&self, arguments: &str) -> Cost {
        time(self.ndotl(arguments))
    }
}

/// The median of several runs. A first run warms the caches, and is the one whose memory is watched.
pub fn time(mut command: Command) -> Cost {
    let (start, mut first, mut mebibytes) = (Instant::now(), command.spawn().unwrap(), 0.0);
    while first.try_wait().unwrap().is_none() {
        mebibytes = peak_mebibytes(first.id()).unwrap_or(mebibytes);
        std::thread::sleep(Duration::from_millis(2));
    }
    let runs = if milliseconds(start) < 1000.0 { 9 } else { 3 };
    let run = |_| {
        let (start, mut process) = (Instant::now(), command.spawn().unwrap());
        let _input = process.stdin.take();
        let status = process.wait().unwrap();
        assert!(matches!(status.code(), Some(0 | 1)), "{command:?} ended with {status}");
        milliseconds(start)
    };
    Cost { milliseconds: median((0..runs).map(run).collect()), mebibytes }
}
