//! Joins parsed blocks in order, and checks what only the whole file can tell.

use std::path::Path;

use ahash::{AHashMap, AHashSet};

use super::block::{Block, Setting};
use super::faces::NOUNS;
use super::vertices;
use crate::diagnostic::{Diagnostic, Place};
use crate::mesh::limits::{MOST_TRIANGLES, MOST_VALUES, NO_FACES_HELP, cannot_read, undrawable};
use crate::mesh::material::Catalog;
use crate::mesh::polygons::{self, ABSENT, Face, POSITION, Polygons, Smoothing};
use crate::mesh::text::Mention;

/// An index that was outside its table when its block was joined.
struct Stray {
    table: usize,
    written: i64,
    place: Option<Place>,
}

pub struct Joined<'a> {
    path: &'a Path,
    polygons: Polygons,
    lines: usize,
    material: u32,
    smoothing: Smoothing,
    materials: AHashMap<Vec<u8>, u32>,
    libraries: AHashSet<Vec<u8>>,
    /// The first mention of each of those two.
    material_names: Vec<Mention>,
    library_names: Vec<Mention>,
    /// A face may come before its vertices, so these are judged at the end.
    strays: Vec<Stray>,
    first_undrawable: Option<Place>,
    is_empty: bool,
}

impl<'a> Joined<'a> {
    pub fn new(path: &'a Path) -> Self {
        Self {
            path,
            polygons: Polygons::default(),
            lines: 0,
            material: ABSENT,
            smoothing: Smoothing::default(),
            materials: AHashMap::new(),
            libraries: AHashSet::new(),
            material_names: Vec::new(),
            library_names: Vec::new(),
            strays: Vec::new(),
            first_undrawable: None,
            is_empty: true,
        }
    }

    pub fn add(&mut self, block: Result<Block, Diagnostic>) -> Result<(), Diagnostic> {
        let mut block = block.map_err(|error| self.relocated(error))?;
        if self.lines == 0 && block.tables.positions.is_empty() && block.text.contains(&0) {
            return Err(cannot_read(
                self.path,
                "it is not OBJ text, but binary data or UTF-16 with no byte order mark",
            ));
        }
        if self.polygons.warnings.is_empty() {
            self.polygons.warnings.extend(block.warning.take().map(|warning| self.relocated(warning)));
        }
        self.find_strays(&block);
        self.find_undrawable(&block);

        let before = self.polygons.tables.lengths();
        for &(corner, table) in &block.faces.relative {
            let index = &mut block.faces.corners[corner][table];
            *index = index.wrapping_add(before[table] as u32);
        }
        let mut done = 0;
        for (faces_before, setting) in block.settings {
            self.add_faces(&block.faces.sizes[done..faces_before]);
            self.apply(setting);
            done = faces_before;
        }
        self.add_faces(&block.faces.sizes[done..]);
        self.polygons.corners.extend(&block.faces.corners);
        self.polygons.tables.append(&block.tables);
        self.polygons.ends_mid_line = block.ends_mid_line;
        self.lines += block.lines;
        self.is_empty &= block.text.trim_ascii().is_empty();

        if self.polygons.corners.len() - 2 * self.polygons.faces.len() > MOST_TRIANGLES {
            return Err(cannot_read(self.path, format!("it has more than the limit of {MOST_TRIANGLES} triangles")));
        }
        if self.polygons.tables.lengths().iter().any(|&length| length > MOST_VALUES) {
            return Err(cannot_read(self.path, format!("it has more than the limit of {MOST_VALUES} vertices")));
        }
        Ok(())
    }

    fn add_faces(&mut self, sizes: &[u32]) {
        let (material, smoothing) = (self.material, self.smoothing);
        let mut end = self.polygons.faces.last().map_or(0, |face| face.corners.end);
        self.polygons.faces.extend(sizes.iter().map(|size| {
            end += size;
            Face { corners: end - size..end, material, smoothing }
        }));
    }

    fn apply(&mut self, setting: Setting) {
        match setting {
            Setting::Smoothing(smoothing) => self.smoothing = smoothing,
            Setting::Material(None) => self.material = ABSENT,
            Setting::Material(Some(mut material)) => {
                self.material = *self.materials.entry(material.name.clone()).or_insert_with(|| {
                    material.place.line += self.lines;
                    self.material_names.push(material);
                    self.material_names.len() as u32 - 1
                });
            }
            Setting::Library(mut library) => {
                if self.libraries.insert(library.name.clone()) {
                    library.place.line += self.lines;
                    self.library_names.push(library);
                }
            }
        }
    }

    fn find_strays(&mut self, block: &Block) {
        let (before, here) = (self.polygons.tables.lengths(), block.tables.lengths());
        for table in 0..3 {
            let (backward, forward) = (block.faces.backward[table], block.faces.forward[table]);
            for (reach, length) in [(backward, before[table]), (forward, before[table] + here[table])] {
                if reach.needs > length as i64 {
                    let place = block.place(self.path, |statement| statement.line == reach.line);
                    let place = place.map(|place| self.moved(place).at(&reach.written.to_string()));
                    self.strays.push(Stray { table, written: reach.written, place });
                }
            }
        }
    }

    fn find_undrawable(&mut self, block: &Block) {
        let mut positions = block.tables.positions.iter().map(|&position| polygons::is_drawable(position));
        if self.first_undrawable.is_none() && !positions.clone().all(|is_drawable| is_drawable) {
            let place = block.place(self.path, |statement| {
                vertices::table_of(statement.split().0) == Some(POSITION) && positions.next() == Some(false)
            });
            self.first_undrawable = place.map(|place| self.moved(place));
        }
    }

    /// From a line of the current block to a line of the file.
    fn moved(&self, place: Place) -> Place {
        Place { line: self.lines + place.line, ..place }
    }

    fn relocated(&self, mut diagnostic: Diagnostic) -> Diagnostic {
        let place = diagnostic.place.take().map(|place| self.moved(*place));
        diagnostic.at(place)
    }

    pub fn finish(mut self) -> Result<Polygons, Diagnostic> {
        self.judge_strays()?;
        if self.polygons.faces.is_empty() {
            return Err(self.no_faces());
        }
        if let Some(place) = self.first_undrawable {
            let Polygons { tables, corners, faces, warnings, .. } = &mut self.polygons;
            let is_drawable = |corner: &[u32; 3]| polygons::is_drawable(tables.positions[corner[POSITION] as usize]);
            let count = faces.len();
            faces.retain(|face| corners[face.range()].iter().all(is_drawable));
            let problem = undrawable(self.path, count - faces.len(), count).map_err(|error| error.at(place.clone()))?;
            warnings.extend(problem.map(|warning| warning.at(place)));
        }
        self.polygons.tables.scale_colors();
        if !(self.library_names.is_empty() && self.material_names.is_empty()) {
            self.polygons.catalog = Catalog::Named { libraries: self.library_names, names: self.material_names };
        }
        Ok(self.polygons)
    }

    fn judge_strays(&mut self) -> Result<(), Diagnostic> {
        let lengths = self.polygons.tables.lengths();
        let mut dropped = [false; 3];
        for Stray { table, written, place } in self.strays.drain(..) {
            let (noun, length) = (NOUNS[table], lengths[table]);
            // Tools that strip a table often leave its indices behind.
            if length == 0 && table != POSITION {
                if !std::mem::replace(&mut dropped[table], true) {
                    self.polygons.corners.iter_mut().for_each(|corner| corner[table] = ABSENT);
                    let message = format!("faces use {noun}s, but the file has none");
                    self.polygons.warnings.push(Diagnostic::warning(message).at(place));
                }
            } else if written < 0 {
                let cause = format!("a face uses {noun} {written}, which counts back past the first");
                return Err(cannot_read(self.path, cause).at(place));
            } else if written > length as i64 {
                let cause = format!("a face uses {noun} {written}, but the file has only {length}");
                return Err(cannot_read(self.path, cause).at(place));
            }
        }
        Ok(())
    }

    fn no_faces(&mut self) -> Diagnostic {
        let odd_line = self.polygons.warnings.pop().and_then(|warning| warning.place).map(|place| *place);
        match (self.polygons.tables.positions.is_empty(), odd_line) {
            _ if self.is_empty => cannot_read(self.path, "it is empty"),
            (true, place) => {
                cannot_read(self.path, "it is not an OBJ model: it has no vertices and no faces").at(place)
            }
            (false, _) => cannot_read(self.path, "it has vertices but no faces").help(NO_FACES_HELP),
        }
    }
}
