//! Makes the normals that a mesh lacks.
//!
//! Faces are weighted by their angle at the vertex, so that how a surface was split into triangles does not show.

use std::f32::consts::{PI, TAU};

use glam::{DVec3, Vec3};
use rayon::prelude::*;

use super::fans::{Fans, Wedge};
use super::polygons::{self, NORMAL, POSITION, Polygons, Smoothing, Tables};
use super::progress::Progress;
use super::request::{Normals, Request};
use crate::diagnostic::Diagnostic;

/// How many faces or vertices are worth a thread's while.
const BATCH: usize = 1 << 14;

/// Leaves every corner with a unit normal. The positions are fitted already.
pub fn complete(polygons: &mut Polygons, request: &Request, progress: &Progress) -> Result<(), Diagnostic> {
    if request.normals != Normals::File {
        let smoothing = if request.normals == Normals::Flat { Smoothing::Flat } else { Smoothing::Group(1) };
        polygons.faces.iter_mut().for_each(|face| face.smoothing = smoothing);
        polygons.corners.iter_mut().for_each(|corner| corner[NORMAL] = polygons::ABSENT);
        polygons.tables.normals.clear();
    }
    let lacks = |normals: &[Vec3], index: u32| normals.get(index as usize).is_none_or(|normal| *normal == Vec3::ZERO);
    if !polygons.corners.iter().any(|corner| lacks(&polygons.tables.normals, corner[NORMAL])) {
        return Ok(());
    }
    let faces = polygons.faces.par_iter().with_min_len(BATCH);
    let face_normals: Vec<Vec3> = faces.map(|face| polygons::normal_of(polygons.outline(face)).as_vec3()).collect();

    if polygons.faces.iter().any(|face| face.smoothing != Smoothing::Flat) {
        let surface = Surface::new(polygons, &face_normals);
        progress.reach(0.77)?;
        let start = || Fans::new(request.crease);
        let batches = surface.starts.par_windows(2).fold_chunks(BATCH, start, |mut fans, bounds| {
            fans.add(surface.touches[bounds[0] as usize..bounds[1] as usize].iter().map(|at| surface.wedge(*at)));
            fans
        });
        let batches: Vec<Fans> = batches.collect();
        let mut touches = surface.touches.into_iter();
        for fans in batches {
            let first = polygons.tables.normals.len() as u32;
            polygons.tables.normals.extend(fans.normals);
            for (fan, touch) in fans.of_wedge.into_iter().zip(&mut touches) {
                let index = &mut polygons.corners[touch.corner as usize][NORMAL];
                if lacks(&polygons.tables.normals, *index) {
                    *index = first + fan;
                }
            }
        }
    }

    let normals = &mut polygons.tables.normals;
    for (face, normal) in polygons.faces.iter().zip(face_normals) {
        let own = normals.len();
        for corner in &mut polygons.corners[face.range()] {
            if lacks(normals, corner[NORMAL]) {
                corner[NORMAL] = own as u32;
                normals.resize(own + 1, normal.normalize_or(Vec3::Z));
            }
        }
    }
    Ok(())
}

/// Gives triangles that have no normals those that [`complete`] would give them by the crease angle.
///
/// Most points of a large mesh are smooth all round. Those take one sum each, and only the others are sorted into fans.
pub fn of_triangles(tables: &mut Tables, indices: &mut [u32], crease: f32) {
    let (positions, points) = (&tables.positions, weld(&tables.positions));
    let triangles = indices.as_chunks::<3>().0;
    let points_of = |triangle: usize| triangles[triangle].map(|vertex| points[vertex as usize]);
    let normal_of =
        |corners: &[u32; 3]| polygons::normal_of(corners.iter().map(|&at| positions[at as usize])).as_vec3();
    let face_normals: Vec<Vec3> = triangles.par_iter().with_min_len(BATCH).map(normal_of).collect();
    let drawn = || face_normals.iter().copied().enumerate().filter(|(_, normal)| *normal != Vec3::ZERO);
    let angles = |corners: [u32; 3]| {
        let [a, b, c] = corners.map(|point| positions[point as usize]);
        let (ab, bc, ca) = ((b - a).as_vec3(), (c - b).as_vec3(), (a - c).as_vec3());
        let sine = ab.cross(bc).length();
        let (first, second) = (sine.atan2(-ca.dot(ab)), sine.atan2(-ab.dot(bc)));
        [first, second, (PI - first - second).max(0.0)]
    };

    let mut normals = vec![Vec3::ZERO; positions.len()];
    for (triangle, normal) in drawn() {
        let corners = points_of(triangle);
        corners.into_iter().zip(angles(corners)).for_each(|(point, angle)| normals[point as usize] += angle * normal);
    }
    normals.iter_mut().for_each(|normal| *normal = normal.normalize_or_zero());
    let (mut fans, mut is_creased) = (Fans::new(crease), vec![false; positions.len()]);
    for (triangle, normal) in drawn() {
        points_of(triangle)
            .into_iter()
            .for_each(|at| is_creased[at as usize] |= !fans.is_near(normal, normals[at as usize]));
    }

    // The point, the vertex and the place among the indices of each corner at a crease.
    let mut corners = Vec::new();
    for place in drawn().flat_map(|(triangle, _)| 3 * triangle..3 * triangle + 3) {
        let (vertex, point) = (indices[place], points[indices[place] as usize]);
        corners.extend(is_creased[point as usize].then_some([point, vertex, place as u32]));
    }
    corners.par_sort_unstable();
    for around in corners.chunk_by(|a, b| a[0] == b[0]) {
        fans.add(around.iter().map(|&[.., place]| {
            let (triangle, corner) = (place as usize / 3, place as usize % 3);
            let (own, normal) = (points_of(triangle), face_normals[triangle]);
            let (before, after) = (own[(corner + 2) % 3], own[(corner + 1) % 3]);
            Wedge { normal, angle: angles(own)[corner], before, after, smoothing: Smoothing::Crease }
        }));
    }

    // A point's first vertex comes before its others, so it still has the point's sum when they read it.
    (0..normals.len()).for_each(|vertex| normals[vertex] = normals[points[vertex] as usize].normalize_or(Vec3::Z));
    let mut uses: Vec<_> =
        corners.iter().zip(&fans.of_wedge).map(|(&[_, vertex, place], &fan)| [vertex, fan, place]).collect();
    uses.par_sort_unstable();
    let mut copies = Vec::new();
    for of_vertex in uses.chunk_by(|a, b| a[0] == b[0]) {
        for (count, of_fan) in of_vertex.chunk_by(|a, b| a[1] == b[1]).enumerate() {
            let [vertex, fan, place] = of_fan[0];
            let normal = fans.normals[fan as usize].normalize_or(face_normals[place as usize / 3]);
            if count == 0 {
                normals[vertex as usize] = normal;
            } else {
                of_fan.iter().for_each(|&[.., place]| indices[place as usize] = normals.len() as u32);
                normals.push(normal);
                copies.push(vertex);
            }
        }
    }
    tables.pick(points.len(), &copies);
    tables.normals = normals;
}

/// A corner, and the face that it belongs to.
#[derive(Clone, Copy, Default)]
struct Touch {
    face: u32,
    corner: u32,
}

/// Which smooth faces meet at each point.
struct Surface<'a> {
    polygons: &'a Polygons,
    face_normals: &'a [Vec3],
    /// For each position, the first that is at the same point.
    points: Vec<u32>,
    /// In the order of their points.
    touches: Vec<Touch>,
    /// Where each point's touches start.
    starts: Vec<u32>,
}

impl<'a> Surface<'a> {
    fn new(polygons: &'a Polygons, face_normals: &'a [Vec3]) -> Self {
        let points = weld(&polygons.tables.positions);
        let all_touches = || {
            let faces = polygons.faces.iter().zip(face_normals).zip(0..);
            faces
                .filter(|((face, normal), _)| face.smoothing != Smoothing::Flat && **normal != Vec3::ZERO)
                .flat_map(|((face, _), number)| face.corners.clone().map(move |corner| Touch { face: number, corner }))
                .map(|touch| (points[polygons.corners[touch.corner as usize][POSITION] as usize] as usize, touch))
        };
        // A counting sort: each entry is first a count, then an end, and at last a start.
        let mut starts = vec![0_u32; points.len() + 1];
        all_touches().for_each(|(point, _)| starts[point] += 1);
        (1..starts.len()).for_each(|point| starts[point] += starts[point - 1]);
        let mut touches = vec![Touch::default(); starts[points.len()] as usize];
        all_touches().for_each(|(point, touch)| {
            starts[point] -= 1;
            touches[starts[point] as usize] = touch;
        });
        Self { polygons, face_normals, points, touches, starts }
    }

    fn wedge(&self, Touch { face, corner }: Touch) -> Wedge {
        /// How far to look past corners that repeat a point, as those of a quad at a pole do.
        const MOST_REPEATS: usize = 4;
        let normal = self.face_normals[face as usize];
        let face = &self.polygons.faces[face as usize];
        let corners = &self.polygons.corners[face.range()];
        let point = |at: usize| self.points[corners[at][POSITION] as usize];
        let back = |at: usize| at.checked_sub(1).unwrap_or(corners.len() - 1);
        let forth = |at: usize| if at + 1 == corners.len() { 0 } else { at + 1 };
        let at = (corner - face.corners.start) as usize;
        let here = point(at);
        let (mut before, mut after) = (back(at), forth(at));
        let is_repeat = point(before) == here;
        for _ in 0..MOST_REPEATS {
            match (point(before) == here, point(after) == here) {
                (false, false) => break,
                (true, _) => before = back(before),
                (_, true) => after = forth(after),
            }
        }
        let (before, after) = (point(before), point(after));

        let positions = &self.polygons.tables.positions;
        let edge = |to: u32| (positions[to as usize] - positions[here as usize]).as_vec3();
        let (out, back) = (edge(after), edge(before));
        // Measured about the normal, the inner corner of a concave face is more than half a turn.
        let angle = out.cross(back).dot(normal).atan2(out.dot(back));
        let angle = if angle < -1e-3 { angle + TAU } else { angle.abs() };
        Wedge { normal, angle: if is_repeat { 0.0 } else { angle }, before, after, smoothing: face.smoothing }
    }
}

/// For each position, the first that is at the same point, as nearly as the GPU could tell.
fn weld(positions: &[DVec3]) -> Vec<u32> {
    const STEPS: f64 = (1 << 24) as f64;
    let key = |position: DVec3| {
        let cell = ((position + 1.0) * STEPS + 0.5).to_array().map(|step| step as u32);
        cell.into_iter().fold(0, |key, step| (key | u128::from(step)) << 32)
    };
    let mut keys: Vec<u128> = positions.iter().zip(0..).map(|(position, index)| key(*position) | index).collect();
    keys.par_sort_unstable();
    let mut points = vec![0; positions.len()];
    for same in keys.chunk_by(|a, b| a >> 32 == b >> 32) {
        same.iter().for_each(|&key| points[key as u32 as usize] = same[0] as u32);
    }
    points
}
