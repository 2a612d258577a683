//! The real window, on an X server of its own.

use std::process::Command;
use std::time::Duration;

use image::RgbaImage;

use super::screen::{Running, Screen};
use super::{Folder, crop, differing, wait_for};

/// The width of the panel, which stands to the right of the picture.
pub const PANEL: u32 = 300;

/// The middle of a row of the panel's first section.
pub fn row(index: u32) -> u32 {
    41 + 25 * index
}

pub struct Window {
    pub process: Running,
    pub screen: Screen,
    /// Of the picture.
    size: [u32; 2],
    log: Log,
}

/// What a process says, kept outside the folder that it watches.
pub struct Log(tempfile::NamedTempFile);

impl Log {
    pub fn of(command: &mut Command) -> (Running, Self) {
        let log = tempfile::NamedTempFile::new().unwrap();
        (Running(command.stderr(log.reopen().unwrap()).spawn().unwrap()), Self(log))
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&std::fs::read(self.0.path()).unwrap()).into_owned()
    }

    #[track_caller]
    pub fn says(&self, part: &str) -> String {
        wait_for(|| format!("`{part}` in:\n{}", self.text()), || Some(self.text()).filter(|text| text.contains(part)))
    }
}

impl Window {
    pub fn open(folder: &Folder, arguments: &str) -> Self {
        Self::sized(folder, arguments, 320, 320)
    }

    pub fn sized(folder: &Folder, arguments: &str, width: u32, height: u32) -> Self {
        let screen = Screen::new(width + PANEL, height);
        let mut command = folder.command(&format!("{arguments} --size {width}x{height} --verbose"));
        let (process, log) = Log::of(command.env("DISPLAY", &screen.display).env("WINIT_X11_SCALE_FACTOR", "1"));
        log.says("settled:");
        // With no window manager, nothing else would give it the keyboard.
        screen.act("search --name ^ndotl$ windowfocus --sync");
        Self { process, screen, size: [width, height], log }
    }

    pub fn picture(&self) -> RgbaImage {
        crop(&self.screen.picture(), 0, 0, self.size[0], self.size[1])
    }

    /// Waits until the pixel a little above the picture's centre, where no message lies, has this colour.
    #[track_caller]
    pub fn shows(&self, color: [u8; 3]) {
        self.shows_at(self.size[0] / 2, self.size[1] * 2 / 5, color);
    }

    #[track_caller]
    pub fn shows_at(&self, x: u32, y: u32, color: [u8; 3]) {
        let what = || format!("{color:?}, not {:?}:\n{}", self.screen.pixel(x, y), self.messages());
        wait_for(what, || (self.screen.pixel(x, y) == color).then_some(()));
    }

    /// Waits until the picture is `expected`, to the last pixel.
    #[track_caller]
    pub fn shows_picture(&self, expected: &RgbaImage) {
        let what =
            || format!("a picture; {} pixels differ:\n{}", differing(&self.picture(), expected, 0), self.messages());
        wait_for(what, || (self.picture() == *expected).then_some(()));
    }

    #[track_caller]
    pub fn says(&self, part: &str) -> String {
        self.log.says(part)
    }

    fn is_frame(line: &str) -> bool {
        line.contains(": programs=")
    }

    /// What it has said, but for the lines about frames.
    pub fn messages(&self) -> String {
        self.log.text().lines().filter(|line| !Self::is_frame(line)).map(|line| format!("{line}\n")).collect()
    }

    pub fn frames(&self) -> usize {
        self.log.text().lines().filter(|line| Self::is_frame(line)).count()
    }

    /// Waits until it has drawn no frame for a while.
    pub fn rest(&self) {
        wait_for(
            || "the window to rest".into(),
            || {
                let frames = self.frames();
                std::thread::sleep(Duration::from_millis(350));
                (self.frames() == frames && !self.is_busy()).then_some(())
            },
        );
    }

    /// Whether any of its threads is running, or waiting for a core.
    fn is_busy(&self) -> bool {
        let tasks = std::fs::read_dir(format!("/proc/{}/task", self.process.0.id())).unwrap();
        tasks
            .flatten()
            .any(|task| std::fs::read_to_string(task.path().join("stat")).is_ok_and(|stat| stat.contains(") R ")))
    }

    /// One of the counts of `--verbose`, such as `programs`, once the window rests.
    pub fn count(&self, name: &str) -> usize {
        self.rest();
        let text = self.log.text();
        let line = text.lines().rfind(|line| Self::is_frame(line)).unwrap();
        line.split(' ').find_map(|word| word.strip_prefix(name)?.strip_prefix('=')?.parse().ok()).unwrap()
    }

    pub fn resident_kib(&self) -> usize {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.0.id())).unwrap();
        status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.trim().strip_suffix(" kB")?.parse().ok()).unwrap()
    }

    /// Sends events, and waits for the window to be done with them.
    pub fn act(&self, script: &str) {
        let frames = self.frames();
        self.screen.act(script);
        wait_for(|| format!("a frame after `{script}`"), || (self.frames() > frames).then_some(()));
        self.rest();
    }

    /// `x` counts from the panel's left edge.
    pub fn click_panel(&self, x: u32, y: u32) {
        self.act(&format!("mousemove {} {y} sleep 0.05 click 1", self.size[0] + x));
    }

    pub fn drag(&self, button: u8, [x, y]: [u32; 2], [to_x, to_y]: [u32; 2]) {
        self.act(&format!("mousemove {x} {y} sleep 0.05 mousedown {button}"));
        self.act(&format!("mousemove {to_x} {to_y}"));
        self.act(&format!("mouseup {button}"));
    }

    /// Replaces the text of the field that has the focus, and presses Enter.
    pub fn type_line(&self, text: &str) {
        self.act("key ctrl+a");
        self.act(&format!("type {text}"));
        self.act("key Return");
    }

    /// The numbers that the copied command gives a key.
    pub fn value(&self, key: &str) -> Vec<f64> {
        let arguments = self.copied();
        let text = arguments.split_once(&format!("{key}=")).unwrap_or_else(|| panic!("no {key} in {arguments}")).1;
        text.split(['\'', ' ']).next().unwrap().split(',').map(|number| number.parse().unwrap()).collect()
    }

    /// Presses C, and returns the arguments of the copied command without its output.
    pub fn copied(&self) -> String {
        self.act("key c");
        let mut paste = Command::new("xclip");
        let command =
            super::Output::of(paste.args(["-o", "-selection", "clipboard"]).env("DISPLAY", &self.screen.display))
                .stdout;
        command.strip_prefix("ndotl render ").unwrap().rsplit_once(" -o ").unwrap().0.to_owned()
    }
}
