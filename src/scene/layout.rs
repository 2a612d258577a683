//! Where each view and each label goes in the picture.

use anyhow::{Result, ensure};
use glam::{DVec2, IVec2, UVec2};

use super::keys;
use super::labels::Captions;
use super::settings::Settings;

/// The field of view is vertical, so a tile taller than this many widths would crop a fitted mesh.
const TALLEST: f32 = 1.15;

/// Pixels, counted from the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub min: IVec2,
    pub size: IVec2,
}

impl Rect {
    pub fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self { min: IVec2::new(x, y), size: IVec2::new(width, height) }
    }

    pub fn of(size: IVec2) -> Self {
        Self { min: IVec2::ZERO, size }
    }

    pub fn max(self) -> IVec2 {
        self.min + self.size
    }

    pub fn contains(self, point: IVec2) -> bool {
        point.cmpge(self.min).all() && point.cmplt(self.max()).all()
    }

    pub fn intersect(self, other: Self) -> Option<Self> {
        let (min, max) = (self.min.max(other.min), self.max().min(other.max()));
        min.cmplt(max).all().then_some(Self { min, size: max - min })
    }

    /// Pieces of at most `side` pixels each way, row by row.
    pub fn split(self, side: i32) -> impl Iterator<Item = Self> {
        let starts = move |from: i32, to: i32| (from..to).step_by(side as usize);
        starts(self.min.y, self.max().y)
            .flat_map(move |y| starts(self.min.x, self.max().x).map(move |x| Self::new(x, y, side, side)))
            .filter_map(move |piece| piece.intersect(self))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile {
    /// An index into the expanded views.
    pub view: usize,
    /// What the camera frames.
    pub frame: Rect,
    /// The part of it that shows.
    pub clip: Rect,
}

impl Tile {
    /// A point of the picture, in heights of the frame from its centre. It keeps its place on the mesh in any frame.
    pub fn point_at(&self, at: DVec2) -> DVec2 {
        (at - self.frame.min.as_dvec2() - self.frame.size.as_dvec2() / 2.0) / f64::from(self.frame.size.y)
    }

    /// The frame's pixel that is nearest to such a point, from its top left.
    pub fn pixel_at(&self, point: DVec2) -> IVec2 {
        let at = point * f64::from(self.frame.size.y) + self.frame.size.as_dvec2() / 2.0;
        at.as_ivec2().clamp(IVec2::ZERO, self.frame.size - 1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Centred,
    /// A row's heading, which may take several lines.
    Heading,
    /// On a plate, over the picture, at the left or the right of its place.
    Left,
    Right,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub text: String,
    pub place: Rect,
    pub style: Style,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layout {
    pub size: IVec2,
    pub tiles: Vec<Tile>,
    pub labels: Vec<Label>,
    /// The height of the labels' text, in pixels.
    pub text_size: f32,
    /// The wipe's divider, where it is drawn.
    pub divider: Option<i32>,
    /// The place of the error map, and that of its scale and figures.
    pub error_map: Option<(Rect, Option<Rect>)>,
}

impl Layout {
    /// One view that fills the picture.
    pub fn single(size: UVec2, view: usize) -> Self {
        let frame = Rect::of(size.as_ivec2());
        Self { size: frame.size, tiles: vec![Tile { view, frame, clip: frame }], ..Self::default() }
    }

    pub fn new(size: UVec2, settings: &Settings, captions: &Captions) -> Result<Self> {
        let (kind, count) = (settings.text(keys::LAYOUT), captions.views.len());
        ensure!(kind == "grid" || count == 2, "the {kind} layout compares two views, and this scene has {count}");
        if count == 1 {
            return Ok(Self::single(size, 0));
        }
        let planner = Planner {
            size: size.as_ivec2(),
            captions,
            labels: settings.flag(keys::LABELS),
            columns: settings.numbers(keys::COLUMNS).first().map(|&columns| columns as usize),
        };
        let layout = match kind {
            "wipe" => planner.wipe(settings.number(keys::DIVIDER)),
            "diff" => planner.diff(),
            _ => planner.grid(),
        };
        let fits = layout.tiles.iter().all(|tile| tile.frame.size.min_element() > 0);
        ensure!(fits, "{count} views do not fit in {}x{} pixels", size.x, size.y);
        Ok(layout)
    }

    pub fn tile_at(&self, point: IVec2) -> Option<&Tile> {
        self.tiles.iter().find(|tile| tile.clip.contains(point))
    }
}

struct Planner<'a> {
    size: IVec2,
    captions: &'a Captions,
    labels: bool,
    columns: Option<usize>,
}

/// Equal cells, each with a band of text under it.
struct Cells {
    area: Rect,
    count: IVec2,
    band: i32,
}

impl Cells {
    fn at(&self, column: usize, row: usize) -> (Rect, Rect) {
        let edge = |index: IVec2| self.area.min + self.area.size * index / self.count;
        let index = IVec2::new(column as i32, row as i32);
        let (min, size) = (edge(index), edge(index + 1) - edge(index));
        let frame = Rect::new(min.x, min.y, size.x, size.y - self.band);
        (frame, Rect::new(min.x, frame.max().y, size.x, self.band))
    }
}

impl Planner<'_> {
    /// How tall a mesh's frame can be in a grid of this shape.
    fn room(&self, columns: usize, rows: usize) -> f32 {
        (self.size.y as f32 / rows as f32).min(TALLEST * self.size.x as f32 / columns as f32)
    }

    fn start(&self, columns: usize, rows: usize) -> Layout {
        let picture = (self.size.x as f32 * self.size.y as f32).sqrt();
        let text_size = (0.055 * self.room(columns, rows)).clamp(0.011 * picture, 0.024 * picture).max(9.0).round();
        Layout { size: self.size, text_size, ..Layout::default() }
    }

    /// Fills `area`, or its middle if the cells would be too tall. Chosen columns with no labels always fill it.
    fn cells(&self, mut area: Rect, columns: usize, rows: usize, band: f32) -> Cells {
        let count = IVec2::new(columns as i32, rows as i32);
        let band = if self.labels { (band as i32).min(area.size.y / count.y / 2) } else { 0 };
        let tallest = ((TALLEST * (area.size.x / count.x) as f32) as i32 + band) * count.y;
        if area.size.y > tallest && (self.labels || self.columns.is_none()) {
            area = Rect::new(area.min.x, area.min.y + (area.size.y - tallest) / 2, area.size.x, tallest);
        }
        Cells { area, count, band }
    }

    fn label(&self, layout: &mut Layout, text: &str, place: Rect, style: Style) {
        if self.labels && !text.is_empty() {
            layout.labels.push(Label { text: text.to_owned(), place, style });
        }
    }

    fn place(&self, layout: &mut Layout, view: usize, (frame, band): (Rect, Rect)) {
        layout.tiles.push(Tile { view, frame, clip: frame });
        if band.size.y > 0 {
            self.label(layout, &self.captions.views[view], band, Style::Centred);
        }
    }

    fn grid(&self) -> Layout {
        let count = self.captions.views.len();
        if let Some((rows, columns)) = &self.captions.table
            && self.columns.is_none_or(|chosen| chosen == columns.len())
        {
            return self.table(rows, columns);
        }
        let room = |columns: usize| self.room(columns, count.div_ceil(columns));
        let fitted = (1..=count).reduce(|best, next| if room(next) > room(best) { next } else { best }).unwrap_or(1);
        // A shader's rates stand under each other, unless that wastes much room.
        let shaders = count / self.captions.rates;
        let by_shader =
            self.columns.is_none() && shaders > 1 && shaders < count && room(shaders) >= 0.75 * room(fitted);
        let columns = if by_shader { shaders } else { self.columns.unwrap_or(fitted).min(count) };
        let rows = count.div_ceil(columns);
        let mut layout = self.start(columns, rows);
        let cells = self.cells(Rect::of(self.size), columns, rows, 2.2 * layout.text_size);
        for view in 0..count {
            let cell =
                if by_shader { cells.at(view / rows, view % rows) } else { cells.at(view % columns, view / columns) };
            self.place(&mut layout, view, cell);
        }
        layout
    }

    fn table(&self, rows: &[String], columns: &[String]) -> Layout {
        let mut layout = self.start(columns.len(), rows.len());
        let longest = rows
            .iter()
            .chain([&self.captions.corner])
            .flat_map(|row| row.split('·'))
            .map(|part| part.trim().chars().count());
        let side = (longest.max().unwrap_or(0) as f32 * 0.52 + 2.0) * layout.text_size;
        let margin =
            IVec2::new(side as i32, (2.6 * layout.text_size) as i32).min(self.size / 4) * i32::from(self.labels);
        let cells =
            self.cells(Rect { min: margin, size: self.size - margin - margin.y / 2 }, columns.len(), rows.len(), 0.0);
        let top = cells.area.min.y - margin.y / 2 - (0.6 * layout.text_size) as i32;
        let height = cells.area.min.y - top;
        self.label(&mut layout, &self.captions.corner, Rect::new(0, top, margin.x, height), Style::Centred);
        for (column, heading) in columns.iter().enumerate() {
            let (frame, _) = cells.at(column, 0);
            self.label(&mut layout, heading, Rect::new(frame.min.x, top, frame.size.x, height), Style::Centred);
        }
        for (row, heading) in rows.iter().enumerate() {
            let (frame, _) = cells.at(0, row);
            self.label(&mut layout, heading, Rect::new(0, frame.min.y, margin.x, frame.size.y), Style::Heading);
            for column in 0..columns.len() {
                self.place(&mut layout, row * columns.len() + column, cells.at(column, row));
            }
        }
        layout
    }

    fn wipe(&self, fraction: f64) -> Layout {
        let mut layout = self.start(2, 1);
        let (frame, divider) = (Rect::of(self.size), (f64::from(self.size.x) * fraction).round() as i32);
        let band = (3.0 * layout.text_size) as i32;
        let halves = [(0, divider, Style::Left), (divider, self.size.x - divider, Style::Right)];
        for (view, (x, width, style)) in halves.into_iter().enumerate() {
            layout.tiles.push(Tile { view, frame, clip: Rect::new(x, 0, width, self.size.y) });
            self.label(&mut layout, &self.captions.views[view], Rect::new(x, self.size.y - band, width, band), style);
        }
        layout.divider = self.labels.then_some(divider);
        layout
    }

    fn diff(&self) -> Layout {
        let columns = self.columns.unwrap_or(if self.room(3, 1) >= self.room(1, 3) { 3 } else { 1 }).min(3);
        let rows = 3usize.div_ceil(columns);
        let mut layout = self.start(columns, rows);
        // The two views are compared pixel by pixel, so their sizes must be equal.
        let even = IVec2::new(columns as i32, rows as i32);
        let cells = self.cells(Rect::of(self.size / even * even), columns, rows, 4.6 * layout.text_size);
        for view in 0..2 {
            self.place(&mut layout, view, cells.at(view % columns, view / columns));
        }
        let (map, legend) = cells.at(2 % columns, 2 / columns);
        layout.error_map = Some((map, self.labels.then_some(legend)));
        layout
    }
}
