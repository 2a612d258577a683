//! ndotl's own share of a reload: reading the saved file, and putting the program's text together.

use std::time::Instant;

use ndotl::shader::{self, Purpose, Request, Variant};
use ndotl::store::{Library, Sources, Tree};

use crate::inputs::{Edit, long_preamble, marker};
use crate::process::{Bench, milliseconds};
use crate::{median, row};

pub fn reloads(bench: &Bench) {
    let marked = |file: &'static str, preamble: String| {
        reload_time(bench, file, None, move || format!("{preamble}{}", marker(file, 20, Some(Edit::Number))))
    };
    row("Text work for a reload of a short model", marked("long.glsl", String::new()), "ms", None);
    row("Text work for a reload of 2,000 lines in 50 includes", marked("long.glsl", long_preamble(bench)), "ms", None);
    row("Text work for a reload of a short plain shader", marked("short.frag", String::new()), "ms", None);
    bench.write("course.vert", include_str!("course.vert"));
    let course = || format!("{}// {}\n", include_str!("course.frag"), fastrand::u32(..));
    let time = reload_time(bench, "course.frag", Some("course.vert"), course);
    row("Text work for a reload of a course's pair with 50 inputs to infer", time, "ms", None);
}

fn reload_time(bench: &Bench, file: &str, vertex: Option<&str>, text: impl Fn() -> String) -> f64 {
    let (library, mut sources) = (Library::new(None), Sources::default());
    let request = Request { shader: bench.path(file), vertex: vertex.map(|own| bench.path(own)), ..Request::default() };
    let variant = Variant::plain(Purpose::Picture);
    let reload = |_| {
        bench.write(file, text());
        let start = Instant::now();
        sources.refresh(std::slice::from_ref(&request.shader));
        let mut reader = sources.reader(&library, &Tree::Disk);
        let vertex = request.vertex.as_ref().map(|path| reader.shader(path));
        let effect =
            shader::load(reader.shader(&request.shader).unwrap(), [vertex, None], &request, &mut reader).unwrap();
        effect.assemble(0, variant, &mut reader).unwrap();
        milliseconds(start)
    };
    median((0..101).map(reload).collect())
}
