//! Meshes that are bent, crowded or joined from several files load whole.

use std::f64::consts::TAU;
use std::fmt::Write;

use ahash::AHashSet;
use glam::{DVec3, Vec3, Vec4, dvec3};
use ndotl::mesh::{Mesh, Normals, Progress, Request};

use crate::mesh_support::*;

fn load(obj: &str) -> Mesh {
    let folder = model(obj);
    let request = Request { source: folder.path("model.obj"), detail: None, normals: Normals::Flat, crease: 40.0 };
    Mesh::load(&request, &Progress::default(), &mut Vec::new()).unwrap()
}

fn polygon(points: &[DVec3]) -> String {
    let vertices: String = points.iter().map(|point| format!("v {} {} {}\n", point.x, point.y, point.z)).collect();
    format!("{vertices}f {}\n", (1..=points.len()).map(|index| index.to_string()).collect::<Vec<_>>().join(" "))
}

#[test]
fn a_pentagon_keeps_the_corner_that_stands_on_its_plane() {
    let mut points = [(0, 0, 0), (2, 0, 1), (4, 0, 0), (4, 4, 0), (0, 4, 0)].map(|at| glam::IVec3::from(at).as_dvec3());
    for _ in 0..5 {
        assert_eq!(load(&polygon(&points)).triangles(), 3, "{points:?}");
        points.rotate_left(1);
    }
}

#[test]
fn the_triangles_of_a_bent_polygon_reach_its_whole_outline() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..500 {
        // Corners on a coarse grid often line up or cross in projection. Their heights keep them apart in space.
        let mut coordinate = || f64::from(random.u8(..4));
        let count = 5 + coordinate() as usize;
        let points: Vec<_> =
            (0..count).map(|index| dvec3(coordinate(), coordinate(), 0.2 * (index as f64).exp().sin())).collect();
        let mesh = load(&polygon(&points));
        let corner = |vertex: u32| {
            let position = mesh.centre + mesh.radius * mesh.positions[vertex as usize].as_dvec3();
            points.iter().position(|point| point.distance(position) < 1e-5).unwrap()
        };
        let mut edges = AHashSet::new();
        for [a, b, c] in mesh.indices.as_chunks::<3>().0.iter().map(|triangle| triangle.map(corner)) {
            edges.extend([(a, b), (b, c), (c, a)]);
        }
        // An edge may run along another, which then stands for it.
        let is_on_a_line = |from: usize, to: usize| {
            let mut others = (0..count).filter(|other| ![from, to].contains(other));
            others.any(|other| (points[to] - points[from]).cross(points[other] - points[from]).length() < 1e-2)
        };
        for (from, to) in (0..count).map(|from| (from, (from + 1) % count)) {
            assert!(edges.contains(&(from, to)) || is_on_a_line(from, to), "{from}: {points:?}");
        }
    }
}

/// A whole mesh for MikkTSpace itself, and the tangent that it gives each corner.
struct Whole<'a>(&'a Mesh, Vec<[f32; 4]>);

impl bevy_mikktspace::Geometry for Whole<'_> {
    fn num_faces(&self) -> usize {
        self.0.triangles()
    }

    fn num_vertices_of_face(&self, _: usize) -> usize {
        3
    }

    fn position(&self, face: usize, corner: usize) -> [f32; 3] {
        self.0.positions[self.0.indices[3 * face + corner] as usize].into()
    }

    fn normal(&self, face: usize, corner: usize) -> [f32; 3] {
        self.0.normals[self.0.indices[3 * face + corner] as usize].into()
    }

    fn tex_coord(&self, face: usize, corner: usize) -> [f32; 2] {
        self.0.uvs[self.0.indices[3 * face + corner] as usize].into()
    }

    fn set_tangent(&mut self, space: Option<bevy_mikktspace::TangentSpace>, _: usize, _: usize) {
        self.1.push(space.unwrap().tangent_encoded());
    }
}

#[test]
fn tangents_at_a_crowded_pole_are_still_mikktspaces() {
    let request = Request { source: "sphere".into(), detail: Some(128), normals: Normals::File, crease: 40.0 };
    let mesh = Mesh::load(&request, &Progress::default(), &mut Vec::new()).unwrap();
    let (ours, mut whole) = (mesh.with_tangents(), Whole(&mesh, Vec::new()));
    bevy_mikktspace::generate_tangents(&mut whole).unwrap();
    assert_eq!(whole.1.len(), ours.indices.len());
    for (&vertex, expected) in ours.indices.iter().zip(whole.1) {
        let tangent = Vec4::from(ours.tangents[vertex as usize]);
        assert!(tangent.abs_diff_eq(expected.into(), 1e-3), "{tangent} is not {expected:?}");
    }
}

#[test]
fn tangents_of_stacks_fans_and_collapsed_triangles_follow_the_uvs() {
    const COUNT: usize = 100_000;
    // A disc whose u rises along Y and v along X, which mirrors it.
    let mut disc = String::from("v 0 0 0\nvt 0 0\n");
    for (y, x) in (0..COUNT).map(|step| (TAU * step as f64 / COUNT as f64).sin_cos()) {
        writeln!(disc, "v {x} {y} 0\nvt {y} {x}").unwrap();
    }
    let face = |a: usize, b: usize, c: usize| format!("f {a}/{a} {b}/{b} {c}/{c}\n");
    let fan: String = (2..=COUNT).map(|rim| face(1, rim, rim + 1)).collect();
    let collapsed: String = (2..=COUNT).map(|rim| face(1, 1, rim)).collect();
    for faces in [face(1, 2, COUNT / 4).repeat(2 * COUNT), fan.clone(), collapsed + &fan] {
        let mesh = load(&format!("{disc}{faces}")).with_tangents();
        for &vertex in &mesh.indices[mesh.indices.len() - 3 * (COUNT - 1)..] {
            let tangent = mesh.tangents[vertex as usize];
            assert!(Vec3::from_slice(&tangent).abs_diff_eq(Vec3::Y, 0.02) && tangent[3] == -1.0, "{tangent:?}");
        }
    }
}

#[test]
fn a_byte_order_mark_between_joined_files_costs_no_vertex() {
    let folder = model(format!("\u{feff}# one\n\u{feff}{SQUARE}"));
    assert_eq!(folder.ok("info model.obj").stderr, "");
    assert_eq!(folder.json("info model.obj")["area"].as_f64().unwrap().round(), 4.0);
}
