//! Seeded properties of the loader. They call the library, since thousands of cases would be slow as processes.

use std::f64::consts::TAU;
use std::fs;
use std::path::Path;

use fastrand::Rng;
use glam::{DQuat, DVec3, Vec3, dvec3};
use ndotl::diagnostic::Diagnostic;
use ndotl::mesh::{Channel, Materials, Mesh, Normals, Progress, Request};
use ndotl::store::{Extras, Store};

fn request(source: impl AsRef<Path>) -> Request {
    Request { source: source.as_ref().to_owned(), detail: None, normals: Normals::File, crease: 40.0 }
}

fn load(folder: &Path, bytes: impl AsRef<[u8]>) -> Result<Mesh, Diagnostic> {
    fs::write(folder.join("model.obj"), bytes).unwrap();
    Mesh::load(&request(folder.join("model.obj")), &Progress::default(), &mut Vec::new())
}

/// What the renderer relies on.
pub fn assert_sound(mesh: &Mesh) {
    let count = mesh.positions.len();
    assert!(mesh.indices.len().is_multiple_of(3) && mesh.indices.iter().all(|&index| (index as usize) < count));
    assert!(mesh.positions.iter().all(|position| position.length() < 1.0001));
    assert!(mesh.normals.len() == count && mesh.normals.iter().all(|normal| normal.is_normalized()));
    assert!([0, count].contains(&mesh.uvs.len()) && mesh.uvs.iter().all(|uv| uv.is_finite()));
    assert!([0, count].contains(&mesh.colors.len()) && mesh.colors.iter().all(|color| color.saturate() == *color));
    assert_eq!(mesh.parts.iter().map(|part| part.indices.len()).sum::<usize>(), mesh.indices.len());
    for (tangent, normal) in mesh.tangents.iter().zip(&mesh.normals) {
        let direction = Vec3::from_slice(tangent);
        assert!(direction.is_normalized() && direction.dot(*normal).abs() < 0.02 && tangent[3].abs() == 1.0);
    }
}

/// One way to write an OBJ file. The default is the plainest.
#[derive(Debug, Default)]
struct Spelling {
    newline: usize,
    number: usize,
    encoding: usize,
    blank: usize,
    relative: bool,
    comments: bool,
    continued: bool,
    /// Each face has vertices of its own, written just before it.
    unshared: bool,
}

impl Spelling {
    fn any(rng: &mut Rng) -> Self {
        let [newline, number, encoding, blank] = [4, 4, 3, 3].map(|choices| rng.usize(..choices));
        let [relative, comments, continued, unshared] = [(); 4].map(|()| rng.bool());
        Self { newline, number, encoding, blank, relative, comments, continued, unshared }
    }

    fn line(&self, keyword: &str, words: impl Iterator<Item = String>) -> String {
        let (newline, blank) = (["\n", "\r\n", "\r", "\r\r\n"][self.newline], [" ", "\t", "  "][self.blank]);
        let gap = if self.continued { format!(" \\{newline}") } else { blank.to_owned() };
        let comment = if self.comments { " # é, 1 2 \\" } else { "" };
        format!("{}{keyword}{blank}{}{comment}{newline}", &blank[1..], words.collect::<Vec<_>>().join(&gap))
    }

    fn vertex(&self, at: DVec3) -> String {
        let spell = |value: &f64| match self.number {
            0 => value.to_string(),
            1 => format!("{value:+E}"),
            2 => format!("{value:.6}"),
            _ => format!("{value:.6}").replace('.', ","),
        };
        self.line("v", at.to_array().iter().map(spell)) + &self.line("vt", [at.x, at.y].iter().map(spell))
    }

    /// Quads over a square of `heights`.
    fn terrain(&self, side: usize, heights: &[f64]) -> Vec<u8> {
        let point = |index: usize| dvec3((index % side) as f64, (index / side) as f64, heights[index]);
        let mut count = if self.unshared { 0 } else { heights.len() };
        let mut text: String = (0..count).map(|index| self.vertex(point(index))).collect();
        for low in (0..side * (side - 1)).filter(|low| low % side != side - 1) {
            let mut quad = [low, low + 1, low + side + 1, low + side];
            for index in quad.iter_mut().filter(|_| self.unshared) {
                text += &self.vertex(point(*index));
                (*index, count) = (count, count + 1);
            }
            let written = quad.map(|index| index as i64 + if self.relative { -(count as i64) } else { 1 });
            text += &self.line("f", written.iter().map(|index| format!("{index}/{index}")));
        }
        match self.encoding {
            0 => text.into_bytes(),
            1 => format!("\u{feff}{text}").into_bytes(),
            _ => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

fn heights(rng: &mut Rng, side: usize) -> Vec<f64> {
    (0..side * side).map(|_| f64::from(rng.i32(-40..40)) / 64.0).collect()
}

#[test]
fn equal_shapes_spelt_differently_load_equal() {
    let folder = tempfile::tempdir().unwrap();
    for seed in 0..200 {
        let mut rng = Rng::with_seed(seed);
        // The large ones span many of the blocks that a file is read in.
        let side = if seed % 16 == 0 { 90 } else { rng.usize(2..7) };
        let (heights, spelling) = (heights(&mut rng, side), Spelling::any(&mut rng));
        let plain = load(folder.path(), Spelling::default().terrain(side, &heights)).unwrap();
        let other = load(folder.path(), spelling.terrain(side, &heights)).unwrap();
        assert_eq!((other.triangles(), other.warnings.len()), (2 * (side - 1).pow(2), 0), "{spelling:?}");
        for (a, b) in plain.indices.iter().zip(&other.indices).map(|(&a, &b)| (a as usize, b as usize)) {
            assert_eq!((plain.positions[a], plain.uvs[a]), (other.positions[b], other.uvs[b]), "{spelling:?}");
            assert!(plain.normals[a].abs_diff_eq(other.normals[b], 1e-5), "{spelling:?}");
        }
    }
}

#[test]
fn an_error_far_into_a_file_has_the_right_line() {
    let folder = tempfile::tempdir().unwrap();
    let heights = heights(&mut Rng::with_seed(1), 160);
    for (newline, fault) in ["v 1 2 x", "f 1 2 x", "f 1 2 9999999", "f 1 2 -9999999"].into_iter().enumerate() {
        let spelling = Spelling { newline, continued: true, unshared: true, ..Spelling::default() };
        let good = spelling.terrain(160, &heights);
        let lines = good.iter().filter(|&&byte| byte == if newline == 2 { b'\r' } else { b'\n' }).count();
        let error = load(folder.path(), [&good, fault.as_bytes(), b"\n", &good].concat()).unwrap_err();
        assert_eq!(error.place.map(|place| (place.line, place.source)), Some((lines + 1, fault.to_owned())));
    }
}

#[test]
fn concave_polygons_in_any_plane_are_covered_once() {
    let folder = tempfile::tempdir().unwrap();
    for seed in 0..300 {
        let mut rng = Rng::with_seed(seed);
        let radii: Vec<f64> = (0..rng.usize(4..30)).map(|_| 0.1 + rng.f64()).collect();
        let (count, step) = (radii.len(), TAU / radii.len() as f64);
        // Uneven steps make even a quad concave at times.
        let angles: Vec<f64> = (0..count).map(|corner| step * (corner as f64 + 0.9 * rng.f64())).collect();
        let turn = DQuat::from_scaled_axis(dvec3(rng.f64(), rng.f64(), rng.f64()) * 8.0);
        let point = |at: usize| turn * (radii[at % count] * DVec3::X.rotate_z(angles[at % count]));
        let area: f64 = (0..count).map(|at| point(at).cross(point(at + 1)).length() / 2.0).sum();
        let plain = Spelling::default();
        let vertices: String = (0..count).map(|at| plain.vertex(point(at))).collect();
        let mesh = load(folder.path(), vertices + &plain.line("f", (1..=count).map(|at| at.to_string()))).unwrap();
        assert!((mesh.area() - area).abs() < 1e-9, "seed {seed}");
        assert!(mesh.normals.iter().all(|normal| normal.as_dvec3().abs_diff_eq(turn * DVec3::Z, 1e-5)), "seed {seed}");
        assert_faces_its_normals(&mesh);
    }
}

fn assert_faces_its_normals(mesh: &Mesh) {
    for triangle in mesh.indices.as_chunks::<3>().0 {
        let [a, b, c] = triangle.map(|index| mesh.positions[index as usize]);
        let normal: Vec3 = triangle.iter().map(|&index| mesh.normals[index as usize]).sum();
        assert!((b - a).cross(c - a).dot(normal) > 0.0, "{a} {b} {c}");
    }
}

#[test]
fn built_in_shapes_are_sound_and_face_outwards_at_any_detail() {
    for (name, _) in ndotl::mesh::BUILT_IN {
        for detail in [0, 3, 5, 6, 12, 24, 96] {
            for normals in [Normals::File, Normals::Smooth, Normals::Flat] {
                let mesh = Mesh::load(
                    &Request { detail: Some(detail), normals, ..request(name) },
                    &Progress::default(),
                    &mut Vec::new(),
                );
                let mesh = if detail < 96 { mesh.unwrap().with_tangents() } else { mesh.unwrap() };
                assert_sound(&mesh);
                assert_faces_its_normals(&mesh);
                let corners = mesh.indices.iter().map(|&index| index as usize);
                assert!(corners.map(|at| mesh.positions[at].dot(mesh.normals[at])).sum::<f32>() >= 0.0, "{name}");
            }
        }
    }
}

const OBJ: &str = "mtllib model.mtl\nv 0 0 0 1 0 0\nv 2 0 0\nv 2 1 0\nv 1 1 1\nv 1 2 0\nv 0 2 0\nvt 0 0\nvt 1 0\n\
                   vt 0 1\nvn 0 0 1\nusemtl a\ns 1\nf 1/1 2/2 3/3 4/1 5/2 6/3\ns off\nf -1//1 -2//1 -3//1 \\\n-4//1\n\
                   usemtl b\nf 1/1/1 2/2/1 6/3/1\n";
const MTL: &str = "newmtl a\nKd 1 0.5 0\nmap_Kd -s 2 2 -clamp on a.png\nnewmtl b\nKd 0.5\nbump a.png -bm 2\n";
const SPLINTERS: &str = "\n|\r| |\\|\\\n|/|//|-|#|,|.|\"|\0|é|0|1|7|-1|e308|e-320|nan|inf|1.#IND|4294967296|\
                         99999999999999999999|\nf |\nv |\nvt |\nvn |\ns |\nusemtl |\nnewmtl |\nKd |\nnorm | -o |..";

fn damaged(rng: &mut Rng, text: &str) -> Vec<u8> {
    let splinters: Vec<&str> = SPLINTERS.split('|').collect();
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..rng.usize(1..4) {
        let start = rng.usize(..=bytes.len());
        let end = bytes.len().min(start + rng.choice([0, 0, 0, 1, 1, 3, 12, 999]).unwrap());
        let insert = if rng.u8(..8) == 0 { &[rng.u8(..)] } else { rng.choice(&splinters).unwrap().as_bytes() };
        bytes.splice(start..end, insert.iter().copied());
    }
    bytes
}

#[test]
fn damaged_files_load_soundly_or_are_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    image::RgbImage::from_pixel(3, 2, image::Rgb([128, 128, 255])).save(folder.path().join("a.png")).unwrap();
    let mut loaded = 0;
    for seed in 0..4000 {
        let mut rng = Rng::with_seed(seed);
        fs::write(folder.path().join("model.mtl"), damaged(&mut rng, MTL)).unwrap();
        match load(folder.path(), damaged(&mut rng, OBJ)) {
            Err(error) => assert!(error.to_string().contains("model.obj"), "seed {seed}: {error}"),
            Ok(mesh) => {
                loaded += 1;
                assert_sound(&mesh.with_tangents());
                let materials = Materials::default().reload(&mesh, true, &mut Vec::new());
                assert_eq!(materials.parts.len(), mesh.parts.len());
                assert!(
                    materials.parts.iter().all(|material| material.factor(Channel::Albedo).is_finite()),
                    "seed {seed}"
                );
                assert!(
                    mesh.warnings.iter().chain(&materials.warnings).all(|it| it.to_string().starts_with("warning"))
                );
            }
        }
    }
    assert!((500..3000).contains(&loaded), "the damage is too light or too heavy: {loaded} loaded");
}

#[test]
fn a_file_cut_anywhere_in_its_last_face_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    for end in OBJ.rfind("f 1").unwrap() + 1..OBJ.len() - 1 {
        let error = load(folder.path(), &OBJ[..end]).unwrap_err();
        assert!(error.to_string().contains("cut short"), "{error}");
    }
    assert!(load(folder.path(), OBJ.trim_end()).unwrap().ends_mid_line);
    assert!(!load(folder.path(), OBJ).unwrap().ends_mid_line);
}

#[test]
fn a_load_reports_its_end_and_can_be_cancelled() {
    let progress = Progress::default();
    Mesh::load(&request("teapot"), &progress, &mut Vec::new()).unwrap();
    assert_eq!(progress.fraction(), 1.0);
    progress.cancel();
    assert!(Mesh::load(&request("teapot"), &progress, &mut Vec::new()).is_err());
}

#[test]
fn a_large_meshs_tangents_show_no_seams() {
    // With u = x and v = y - x² / 2, the tangent runs along (1, x). A vertex that missed a neighbour would lean.
    const SIDE: usize = 201;
    let mut obj = String::new();
    for (x, y) in (0..SIDE * SIDE).map(|at| ((at % SIDE) as f64 / 100.0 - 1.0, (at / SIDE) as f64 / 100.0 - 1.0)) {
        obj += &format!("v {x} {y} 0\nvt {x} {}\n", y - x * x / 2.0);
    }
    for at in (1..SIDE * (SIDE - 1)).filter(|at| at % SIDE != 0) {
        obj += &format!("f {at}/{at} {0}/{0} {1}/{1} {2}/{2}\n", at + 1, at + SIDE + 1, at + SIDE);
    }
    let mesh = load(tempfile::tempdir().unwrap().path(), obj).unwrap().with_tangents();
    assert_eq!(mesh.positions.len(), SIDE * SIDE);
    for (position, tangent) in mesh.positions.iter().map(|at| at * mesh.radius as f32).zip(&mesh.tangents) {
        let error = Vec3::from_slice(tangent).distance(Vec3::new(1.0, position.x, 0.0).normalize());
        assert!(error < 2e-4 || position.abs().max_element() > 0.995, "{error} at {position}");
    }
}

#[test]
fn a_save_during_a_meshs_first_load_is_not_lost() {
    let folder = tempfile::tempdir().unwrap();
    let (request, triangle) = (request(folder.path().join("model.obj")), "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    let (mut store, (loaded, has_loaded)) = (Store::default(), std::sync::mpsc::channel());
    store.when_loaded(move || _ = loaded.send(()));
    fs::write(&request.source, triangle).unwrap();
    store.model(&request, Extras::default());
    // The old text has been read, and the store has not taken it in yet.
    has_loaded.recv().unwrap();
    fs::write(&request.source, format!("{triangle}f 3 2 1\n")).unwrap();
    store.refresh(std::slice::from_ref(&request.source));
    for _ in 0..2 {
        store.model(&request, Extras::default());
        store.wait();
    }
    assert_eq!(store.model(&request, Extras::default()).value.unwrap().mesh.triangles(), 2);
}
