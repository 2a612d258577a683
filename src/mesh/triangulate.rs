//! Splits a polygon into triangles that cover it and keep its winding.

use std::collections::BTreeMap;

use ahash::AHashMap;
use earcut::Earcut;
use glam::{DVec2, DVec3};

use super::polygons;

/// A gap is a polygon, and may have gaps of its own. The bound keeps the cost linear.
const DEEPEST_GAP: u8 = 4;

/// Holds buffers that serve one polygon after another.
#[derive(Default)]
pub struct Triangulator {
    earcut: Earcut<f64>,
    flat: Vec<DVec2>,
    corners: Vec<u32>,
    /// How many polygons this one is a gap of.
    depth: u8,
}

impl Triangulator {
    /// Triangles as indices into `outline`, which has at least three points.
    #[inline]
    pub fn split(&mut self, outline: &[DVec3]) -> &[[u32; 3]] {
        match *outline {
            [_, _, _] => &[[0, 1, 2]],
            [a, b, c, d] if prefers_second_diagonal(a, b, c, d) => &[[0, 1, 3], [1, 2, 3]],
            [_, _, _, _] => &[[0, 1, 2], [0, 2, 3]],
            _ => self.split_many(outline),
        }
    }

    fn split_many(&mut self, outline: &[DVec3]) -> &[[u32; 3]] {
        let normal = polygons::normal_of(outline.iter().copied()).normalize_or(DVec3::Z);
        // Dropping an axis, unlike turning the polygon, leaves points that lie on one line exactly on it.
        let axis = normal.abs().max_position();
        let (x, y) = ((axis + 1) % 3, (axis + 2) % 3);
        self.flat.clear();
        self.flat.extend(outline.iter().map(|point| DVec2::new(point[x], point[y] * normal[axis].signum())));

        let flat = &self.flat;
        let turn = |[a, b, c]: [usize; 3]| (flat[b] - flat[a]).perp_dot(flat[c] - flat[a]);
        let fan = (2..flat.len()).map(|last| [0, last - 1, last]);
        self.corners.clear();
        if fan.clone().any(|triangle| turn(triangle) <= 0.0) {
            self.earcut.earcut(flat.iter().map(DVec2::to_array), &[], &mut self.corners);
            let triangles = self.corners.as_chunks_mut::<3>().0;
            if triangles.iter().map(|triangle| turn(triangle.map(|corner| corner as usize))).sum::<f64>() < 0.0 {
                triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
            }
        }
        if self.corners.is_empty() {
            self.corners.extend(fan.flatten().map(|corner| corner as u32));
        } else if self.corners.len() < 3 * (outline.len() - 2) && self.depth < DEEPEST_GAP {
            self.fill_gaps(outline, normal);
        }
        self.corners.as_chunks().0
    }

    /// earcut leaves out what, in its projection, lies on a line or crosses itself. In space, that may have area.
    fn fill_gaps(&mut self, outline: &[DVec3], normal: DVec3) {
        let mut inner = Self { depth: self.depth + 1, ..Self::default() };
        for gap in gaps(outline.len() as u32, self.corners.as_chunks().0) {
            let points: Vec<_> = gap.iter().map(|&corner| outline[corner as usize]).collect();
            if has_area(&points, normal) {
                self.corners.extend(inner.split(&points).iter().flatten().map(|&corner| gap[corner as usize]));
            }
        }
    }
}

/// The loops of corners between a polygon's outline and the triangles that cover part of it.
fn gaps(corners: u32, triangles: &[[u32; 3]]) -> Vec<Vec<u32>> {
    // With the triangles' edges reversed, each edge that has something on both sides cancels out.
    let outline = (0..corners).map(|corner| (corner, (corner + 1) % corners));
    let mut open = BTreeMap::<_, i32>::new();
    for (from, to) in outline.chain(triangles.iter().flat_map(|&[a, b, c]| [(b, a), (c, b), (a, c)])) {
        *open.entry((from.min(to), from.max(to))).or_default() += if from < to { 1 } else { -1 };
    }
    let mut onward = vec![Vec::new(); corners as usize];
    for ((low, high), count) in open {
        let (from, to) = if count > 0 { (low, high) } else { (high, low) };
        onward[from as usize].extend(std::iter::repeat_n(to, count.unsigned_abs() as usize));
    }
    let mut loops = Vec::new();
    for start in 0..corners {
        let (mut path, mut places, mut at) = (Vec::new(), AHashMap::new(), start);
        while let Some(next) = onward[at as usize].pop() {
            places.insert(at, path.len());
            path.push(at);
            if let Some(&place) = places.get(&next) {
                let closed = path.split_off(place);
                closed.iter().for_each(|corner| _ = places.remove(corner));
                loops.push(closed);
            }
            at = next;
        }
    }
    loops
}

/// Whether a gap is more than corners on one edge, or a slit that leads to a hole. `normal` is its polygon's.
fn has_area(points: &[DVec3], normal: DVec3) -> bool {
    /// Against the gap's length. Anything thinner is the rounding of the file's numbers.
    const THINNEST: f64 = 1e-4;
    let spokes = || points.iter().map(|point| *point - points[0]);
    let slices = || spokes().zip(spokes().skip(1)).map(|(a, b)| a.cross(b));
    let least = THINNEST * spokes().map(DVec3::length_squared).fold(0.0, f64::max);
    // Slices in the polygon's plane may cancel out, as a slit's do. A slice that stands on that plane always shows.
    slices().sum::<DVec3>().length() > least || slices().any(|slice| slice.cross(normal).length() > least)
}

/// Whether the quad folds less along `b`–`d` than along `a`–`c`. A concave quad folds right over along the wrong one.
fn prefers_second_diagonal(a: DVec3, b: DVec3, c: DVec3, d: DVec3) -> bool {
    /// About 2.5°. A quad that is flat but for rounding is split as other programs split it.
    const MARGIN: f64 = 1e-3;
    let flatness = |from: DVec3, left: DVec3, to: DVec3, right: DVec3| {
        let (first, second) = ((left - from).cross(to - from), (to - from).cross(right - from));
        first.normalize_or_zero().dot(second.normalize_or_zero())
    };
    let first = flatness(a, b, c, d);
    first < 1.0 - MARGIN && flatness(b, c, d, a) > first + MARGIN
}
