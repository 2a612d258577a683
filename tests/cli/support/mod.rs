//! A scratch folder to run `ndotl` in, and ways to look at what it made.

pub mod drop;
pub mod gltf;
pub mod reference;
pub mod screen;
pub mod window;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use image::RgbaImage;

/// Its material is `a`, of tri.mtl.
pub const TEXTURED_TRIANGLE: &str = "mtllib tri.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1\n";

/// The working folder, and the one that stands in for the user's state folder.
pub struct Folder(tempfile::TempDir, tempfile::TempDir);

#[derive(Debug)]
pub struct Output {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn new() -> Self {
        let folder = || tempfile::Builder::new().prefix("ndotl-test-").tempdir().unwrap();
        Self(folder(), folder())
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn state(&self) -> &Path {
        self.1.path()
    }

    /// Makes any folders that the file needs.
    pub fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn picture(&self, name: &str) -> RgbaImage {
        image::open(self.path(name)).unwrap().into_rgba8()
    }

    /// The names at the top of the folder, sorted.
    pub fn names(&self) -> Vec<String> {
        let entries = std::fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// `ndotl` with no display. `arguments` are split as a shell would split them.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_ndotl"));
        command
            .args(shlex::split(&arguments.replace('#', "\\#")).unwrap())
            .current_dir(self.0.path())
            .stdin(Stdio::null());
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env("XDG_STATE_HOME", self.state());
        command
    }

    pub fn run(&self, arguments: &str) -> Output {
        Output::of(&mut self.command(arguments))
    }

    #[track_caller]
    pub fn ok(&self, arguments: &str) -> Output {
        let output = self.run(arguments);
        assert_eq!(output.status, 0, "ndotl {arguments}\n{}{}", output.stdout, output.stderr);
        output
    }

    /// Must end with status 2 and leave the folder as it was. Returns the messages.
    #[track_caller]
    pub fn fails(&self, arguments: &str) -> String {
        let before = self.names();
        let output = self.run(arguments);
        assert_eq!(output.status, 2, "ndotl {arguments}\n{}{}", output.stdout, output.stderr);
        assert_eq!(self.names(), before, "ndotl {arguments} left a file behind");
        output.stderr
    }

    #[track_caller]
    pub fn json(&self, arguments: &str) -> serde_json::Value {
        serde_json::from_str(&self.ok(&format!("{arguments} --json")).stdout).unwrap()
    }

    /// The picture of `ndotl render ARGUMENTS`, and its messages.
    #[track_caller]
    pub fn render_saying(&self, arguments: &str) -> (RgbaImage, String) {
        let messages = self.ok(&format!("render {arguments} -o rendered.png")).stderr;
        let picture = self.picture("rendered.png");
        std::fs::remove_file(self.path("rendered.png")).unwrap();
        (picture, messages)
    }

    /// The picture of `ndotl render ARGUMENTS`, which must have nothing to say.
    #[track_caller]
    pub fn render(&self, arguments: &str) -> RgbaImage {
        let (picture, messages) = self.render_saying(arguments);
        assert_eq!(messages, "", "ndotl render {arguments}");
        picture
    }
}

impl Output {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        Self { status: output.status.code().unwrap_or(-1), stdout, stderr }
    }
}

/// A file of the project.
pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn rgb(picture: &RgbaImage, x: u32, y: u32) -> [u8; 3] {
    let [r, g, b, _] = picture.get_pixel(x, y).0;
    [r, g, b]
}

pub fn centre(picture: &RgbaImage) -> [u8; 3] {
    rgb(picture, picture.width() / 2, picture.height() / 2)
}

pub fn crop(picture: &RgbaImage, x: u32, y: u32, width: u32, height: u32) -> RgbaImage {
    image::imageops::crop_imm(picture, x, y, width, height).to_image()
}

/// How many pixels differ by more than `levels` in some channel.
pub fn differing(a: &RgbaImage, b: &RgbaImage, levels: u8) -> usize {
    assert_eq!(a.dimensions(), b.dimensions());
    a.pixels().zip(b.pixels()).filter(|(a, b)| (0..4).any(|channel| a[channel].abs_diff(b[channel]) > levels)).count()
}

/// Equal but for rounding, which may also move a few pixels along an edge.
#[track_caller]
pub fn assert_alike(a: &RgbaImage, b: &RgbaImage, what: &str) {
    let count = differing(a, b, 2);
    assert!(count <= a.pixels().len() / 2000, "{what}: {count} pixels differ");
}

#[track_caller]
pub fn assert_unlike(a: &RgbaImage, b: &RgbaImage, what: &str) {
    let count = differing(a, b, 8);
    assert!(count > a.pixels().len() / 200, "{what}: only {count} pixels differ");
}

#[track_caller]
pub fn assert_near(actual: [u8; 3], expected: [u8; 3]) {
    assert!((0..3).all(|channel| actual[channel].abs_diff(expected[channel]) <= 1), "{actual:?} is not {expected:?}");
}

#[track_caller]
pub fn assert_says(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "`{part}` is not in:\n{text}");
    }
}

/// A lighting model that paints the mesh in one colour.
pub fn flat([r, g, b]: [u8; 3]) -> String {
    format!(
        "vec3 shade(Surface s, Light light) {{\n    return vec3({r:3}.0, {g:3}.0, {b:3}.0) / 255.0;\n}}\n\
         vec3 shade_ambient(Surface s, vec3 ambient) {{ return vec3(0.0); }}\n"
    )
}

/// Waits until `test` gives something. The limit only ends a test that would otherwise hang.
#[track_caller]
pub fn wait_for<T>(what: impl Fn() -> String, mut test: impl FnMut() -> Option<T>) -> T {
    let start = std::time::Instant::now();
    loop {
        if let Some(found) = test() {
            return found;
        }
        assert!(start.elapsed().as_secs() < 40, "waited in vain for {}", what());
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
}

pub fn git(folder: &Folder, arguments: &str) -> String {
    let mut git = Command::new("git");
    git.args(["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]);
    let output = Output::of(git.args(arguments.split(' ')).current_dir(folder.path("")));
    assert_eq!(output.status, 0, "git {arguments}: {}", output.stderr);
    output.stdout
}
