//! One of a glTF mesh's lists of triangles, and how it is added to the model in a pose.

use anyhow::{Result, bail, ensure};
use glam::{DAffine3, DMat3, DVec2, DVec3, DVec4, Vec2, Vec3};
use gltf::json::mesh::{self, Mode, Semantic};
use gltf::json::validation::Checked;

use super::accessor::Accessor;
use super::buffers::Buffers;
use super::document::item;
use crate::mesh::indexed::Indexed;

/// The sets of four joints that a vertex may have.
const MOST_JOINT_SETS: u32 = 4;

/// Morph targets with a weight that is not 0. Past this, the file's size would no longer bound the work.
const MOST_ACTIVE_TARGETS: usize = 64;

pub struct Primitive<'a> {
    pub material: Option<u32>,
    mode: Mode,
    indices: Option<Accessor<'a>>,
    /// Positions, normals and tangents.
    geometry: [Option<Accessor<'a>>; 3],
    /// What each morph target adds to those.
    targets: Vec<[Option<Accessor<'a>>; 3]>,
    uvs: [Option<Accessor<'a>>; 2],
    colors: Option<Accessor<'a>>,
    /// Joints with their weights.
    skinning: Vec<(Accessor<'a>, Accessor<'a>)>,
    pub vertices: usize,
}

pub struct Pose<'a> {
    pub to_world: DAffine3,
    /// Of a skin, whose joints take the place of `to_world`.
    pub joints: Option<&'a [DAffine3]>,
    /// Of the morph targets.
    pub weights: &'a [f32],
}

/// Appends one primitive's values to a table that earlier ones may have left short.
fn append<T: Copy>(table: &mut Vec<T>, start: usize, default: T, values: impl Iterator<Item = T>) {
    table.resize(start, default);
    table.extend(values);
}

/// The inverse transpose, but for its scale. It exists for a matrix that flattens too.
fn normal_matrix(DMat3 { x_axis: x, y_axis: y, z_axis: z }: DMat3) -> DMat3 {
    DMat3::from_cols(y.cross(z), z.cross(x), x.cross(y)) * if x.cross(y).dot(z) < 0.0 { -1.0 } else { 1.0 }
}

impl<'a> Primitive<'a> {
    /// `None` for points and lines, and where there are no positions. `second_set` gives a material's other set of UVs.
    pub fn new(
        buffers: &'a Buffers,
        json: &mesh::Primitive,
        second_set: impl Fn(usize) -> u32,
    ) -> Result<Option<Self>> {
        let index = |semantic| json.attributes.get(&Checked::Valid(semantic)).map(|own| own.value());
        let (Checked::Valid(mode @ (Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan)), Some(positions)) =
            (json.mode, index(Semantic::Positions))
        else {
            return Ok(None);
        };
        let vertices = Accessor::new(buffers, positions, 3)?.count;
        let accessor = |index: Option<usize>, width| {
            let Some(index) = index else { return Ok(None) };
            let own = Accessor::new(buffers, index, width)?;
            ensure!(own.count >= vertices, "accessor {index} has {} elements, for {vertices} vertices", own.count);
            Ok(Some(own))
        };
        let attribute = |semantic, width| accessor(index(semantic), width);
        let target = |own: &mesh::MorphTarget| {
            let [a, b, c] =
                [own.positions, own.normals, own.tangents].map(|own| accessor(own.map(|own| own.value()), 3));
            Ok([a?, b?, c?])
        };
        let mut skinning = Vec::new();
        for set in 0..MOST_JOINT_SETS {
            skinning.extend(attribute(Semantic::Joints(set), 4)?.zip(attribute(Semantic::Weights(set), 4)?));
        }
        let material = json.material.map(|own| own.value());
        material.map(|index| item(&buffers.document.materials, index, "material")).transpose()?;
        let first_uvs = attribute(Semantic::TexCoords(0), 2)?;
        let second_uvs = attribute(Semantic::TexCoords(material.map_or(1, second_set)), 2)?;
        Ok(Some(Self {
            material: material.map(|index| index as u32),
            mode,
            indices: json.indices.map(|own| Accessor::new(buffers, own.value(), 1)).transpose()?,
            geometry: [
                attribute(Semantic::Positions, 3)?,
                attribute(Semantic::Normals, 3)?,
                attribute(Semantic::Tangents, 4)?,
            ],
            targets: json.targets.iter().flatten().map(target).collect::<Result<_>>()?,
            uvs: [first_uvs.or(second_uvs), second_uvs],
            colors: attribute(Semantic::Colors(0), 3)?,
            skinning,
            vertices,
        }))
    }

    pub fn triangles(&self) -> usize {
        let corners = self.indices.map_or(self.vertices, |own| own.count);
        if self.mode == Mode::Triangles { corners / 3 } else { corners.saturating_sub(2) }
    }

    /// It must have triangles.
    pub fn add_to(&self, model: &mut Indexed, pose: &Pose) -> Result<()> {
        let (first, start) = (model.indices.len(), model.tables.positions.len() as u32);
        self.append_triangles(&mut model.indices);
        let indices = &mut model.indices[first..];
        let (least, most) = indices.iter().fold((u32::MAX, 0), |(least, most), &at| (least.min(at), most.max(at)));
        if most as usize >= self.vertices {
            bail!("a triangle uses vertex {most}, but its primitive has only {}", self.vertices);
        }
        if self.matrix(least as usize, pose)?.matrix3.determinant() < 0.0 {
            indices.as_chunks_mut::<3>().0.iter_mut().for_each(|corners| corners.swap(1, 2));
        }
        // Many primitives may share one long list of vertices, so each takes only those that it uses.
        if ((most - least) as usize) < indices.len() {
            indices.iter_mut().for_each(|index| *index = *index - least + start);
            self.append_vertices(model, least as usize..most as usize + 1, pose)
        } else {
            let mut used = indices.to_vec();
            used.sort_unstable();
            used.dedup();
            indices.iter_mut().for_each(|index| *index = start + used.partition_point(|own| own < index) as u32);
            self.append_vertices(model, used.iter().map(|&vertex| vertex as usize), pose)
        }
    }

    fn append_triangles(&self, indices: &mut Vec<u32>) {
        let start = indices.len();
        match self.indices {
            Some(own) => own.append_indices(indices),
            None => indices.extend(0..self.vertices as u32),
        }
        if self.mode == Mode::Triangles {
            return indices.truncate(start + 3 * self.triangles());
        }
        let corners = indices.split_off(start);
        indices.extend(corners.windows(3).enumerate().flat_map(|(count, own)| match self.mode {
            Mode::TriangleFan => [own[1], own[2], corners[0]],
            _ => [own[0], own[1 + count % 2], own[2 - count % 2]],
        }));
    }

    /// From a vertex to the world.
    fn matrix(&self, vertex: usize, pose: &Pose) -> Result<DAffine3> {
        let Some(joints) = pose.joints else { return Ok(pose.to_world) };
        let (mut sum, mut total) = (DAffine3::ZERO, 0.0);
        let pairs = self.skinning.iter().flat_map(|own| own.0.get::<4>(vertex).into_iter().zip(own.1.get::<4>(vertex)));
        for (joint, weight) in pairs.filter(|(_, weight)| *weight > 0.0) {
            let joint = item(joints, joint as usize, "joint")?;
            sum.matrix3 += joint.matrix3 * weight;
            sum.translation += joint.translation * weight;
            total += weight;
        }
        Ok(if total > 0.0 {
            DAffine3::from_mat3_translation(sum.matrix3 / total, sum.translation / total)
        } else {
            pose.to_world
        })
    }

    fn append_vertices(
        &self,
        model: &mut Indexed,
        used: impl Iterator<Item = usize> + Clone,
        pose: &Pose,
    ) -> Result<()> {
        let (start, tables) = (model.tables.positions.len(), &mut model.tables);
        let targets = Vec::from_iter(self.targets.iter().zip(pose.weights).filter(|(_, weight)| **weight != 0.0));
        ensure!(
            targets.len() <= MOST_ACTIVE_TARGETS,
            "a mesh has more than the limit of {MOST_ACTIVE_TARGETS} morph targets in use"
        );
        let morphed = |attribute: usize, base: DVec3, vertex: usize| {
            let shifts = targets
                .iter()
                .filter_map(|(own, weight)| Some(DVec3::from(own[attribute]?.get(vertex)) * f64::from(**weight)));
            shifts.fold(base, |sum, shift| sum + shift)
        };
        let [Some(positions), normals, tangents] = &self.geometry else { return Ok(()) };
        if normals.is_some() {
            tables.normals.resize(start, Vec3::ZERO);
        }
        let (mut matrix, mut for_normals) = (pose.to_world, normal_matrix(pose.to_world.matrix3));
        for vertex in used.clone() {
            if pose.joints.is_some() {
                matrix = self.matrix(vertex, pose)?;
                for_normals = normal_matrix(matrix.matrix3);
            }
            tables.positions.push(matrix.transform_point3(morphed(0, positions.get(vertex).into(), vertex)));
            let Some(normals) = normals else { continue };
            let normal = (for_normals * morphed(1, normals.get(vertex).into(), vertex)).normalize_or_zero();
            tables.normals.push(normal.as_vec3());
            let Some(tangent) = tangents.as_ref().map(|own| DVec4::from(own.get(vertex))) else { continue };
            let along = matrix.matrix3 * morphed(2, tangent.truncate(), vertex);
            let handedness = (tangent.w * matrix.matrix3.determinant()).signum();
            let tangent = along.reject_from_normalized(normal).try_normalize().map(|own| own.extend(handedness));
            let tangent = tangent.filter(|own| own.is_finite()).unwrap_or_default().as_vec4().to_array();
            tables.tangents.resize(tables.positions.len() - 1, [0.0; 4]);
            tables.tangents.push(tangent);
        }

        // glTF counts V from an image's top, and ndotl from its bottom.
        let uv =
            |[u, v]: [f64; 2]| Some(DVec2::new(u, 1.0 - v).as_vec2()).filter(|own| own.is_finite()).unwrap_or_default();
        for (table, uvs) in [&mut tables.uvs, &mut tables.second_uvs].into_iter().zip(&self.uvs) {
            uvs.inspect(|own| append(table, start, Vec2::ZERO, used.clone().map(|vertex| uv(own.get(vertex)))));
        }
        if let Some(colors) = &self.colors {
            let share = |x: f64| if x.is_nan() { 1.0 } else { x.clamp(0.0, 1.0) as f32 };
            append(
                &mut tables.colors,
                start,
                Vec3::ONE,
                used.clone().map(|vertex| colors.get(vertex).map(share).into()),
            );
            if colors.width > 3 {
                append(&mut tables.alphas, start, 1.0, used.map(|vertex| share(colors.get::<4>(vertex)[3])));
            }
        }
        Ok(())
    }
}
