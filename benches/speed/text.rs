//! ndotl's own share of a reload: reading the saved file, and putting the program's text together.

use std::time::Instant;

use ndotl::shader::{self, Purpose, Request, Variant};
use ndotl::store::{Library, Sources, Tree};

use crate::inputs::{Edit, long_preamble, marker};
use crate::process::{Bench, milliseconds};
use crate::{median, row};

pub fn reloads(bench: &Bench) {
    row("Text work for a reload of a short model", reload_time(bench, ""), "ms", None);
    row("Text work for a reload of 2,000 lines in 50 includes", reload_time(bench, &long_preamble(bench)), "ms", None);
}

fn reload_time(bench: &Bench, preamble: &str) -> f64 {
    let (library, mut sources) = (Library::new(None), Sources::default());
    let request = Request {
        shader: bench.path("long.glsl"),
        vertex: None,
        folders: Vec::new(),
        defines: Vec::new(),
        ..Request::default()
    };
    let variant = Variant::plain(Purpose::Picture);
    let reload = |_| {
        bench.write("long.glsl", format!("{preamble}{}", marker("long.glsl", 20, Some(Edit::Number))));
        let start = Instant::now();
        sources.refresh(std::slice::from_ref(&request.shader));
        let mut reader = sources.reader(&library, &Tree::Disk);
        let effect =
            shader::load(reader.shader(&request.shader).unwrap(), [None, None], &request, &mut reader).unwrap();
        effect.assemble(0, variant, &mut reader).unwrap();
        milliseconds(start)
    };
    median((0..101).map(reload).collect())
}
