//! The node tree: what it draws, where, and how much that comes to before any of it is made.

use anyhow::{Result, bail, ensure};
use glam::{DAffine3, DMat4, DQuat, DVec3};

use super::accessor::Accessor;
use super::buffers::Buffers;
use super::document::{Document, Node, item};
use crate::mesh::limits::MOST_TRIANGLES;

/// Nodes and primitives, counted each time that they are placed.
const MOST_PLACED: u64 = 8_000_000;

/// One mesh in one place.
pub struct Instance<'a> {
    pub mesh: usize,
    pub to_world: DAffine3,
    pub node: Option<&'a Node>,
}

/// What a mesh or a subtree comes to.
#[derive(Clone, Copy, Default)]
pub struct Size {
    pub triangles: u64,
    pub placed: u64,
}

impl Size {
    pub fn plus(self, other: Self, times: u64) -> Self {
        let sum = |own: u64, more: u64| own.saturating_add(more.saturating_mul(times));
        Self { triangles: sum(self.triangles, other.triangles), placed: sum(self.placed, other.placed) }
    }
}

pub struct Tree<'a> {
    buffers: &'a Buffers<'a>,
    nodes: &'a [Node],
    /// Each node comes after all its descendants.
    bottom_up: Vec<usize>,
}

fn transform(translation: [f64; 3], rotation: Option<[f64; 4]>, scale: Option<[f64; 3]>) -> DAffine3 {
    let rotation =
        rotation.map(DQuat::from_array).filter(|own| own.length() > 0.0).map_or(DQuat::IDENTITY, DQuat::normalize);
    DAffine3::from_scale_rotation_translation(scale.map_or(DVec3::ONE, DVec3::from), rotation, translation.into())
}

fn local(node: &Node) -> DAffine3 {
    match &node.matrix {
        Some(matrix) => DAffine3::from_mat4(DMat4::from_cols_array(matrix)),
        None => transform(node.translation, node.rotation, node.scale),
    }
}

impl<'a> Tree<'a> {
    /// It walks with a stack of its own, since a chain of nodes may be very long.
    pub fn new(buffers: &'a Buffers<'a>) -> Result<Self> {
        let nodes = &buffers.document.nodes;
        let (mut is_entered, mut is_left) = (vec![false; nodes.len()], vec![false; nodes.len()]);
        let (mut bottom_up, mut path) = (Vec::with_capacity(nodes.len()), Vec::new());
        for start in 0..nodes.len() {
            if !std::mem::replace(&mut is_entered[start], true) {
                path.push((start, nodes[start].children.iter()));
            }
            while let Some((node, children)) = path.last_mut() {
                let Some(&child) = children.next() else {
                    is_left[*node] = true;
                    bottom_up.extend(path.pop().map(|(node, _)| node));
                    continue;
                };
                let own = item(nodes, child, "node")?;
                if !std::mem::replace(&mut is_entered[child], true) {
                    path.push((child, own.children.iter()));
                } else if !is_left[child] {
                    bail!("its nodes form a cycle: node {child} is its own descendant");
                }
            }
        }
        Ok(Self { buffers, nodes, bottom_up })
    }

    /// Those of the default scene or, in a file with no scenes, all that have no parent.
    fn roots(&self, document: &Document) -> Result<Vec<usize>> {
        if document.scenes.is_empty() {
            let mut is_child = vec![false; self.nodes.len()];
            self.nodes.iter().flat_map(|node| &node.children).for_each(|&child| is_child[child] = true);
            return Ok((0..self.nodes.len()).filter(|&node| !is_child[node]).collect());
        }
        let roots = &item(&document.scenes, document.scene.unwrap_or(0), "scene")?.nodes;
        roots.iter().map(|&root| item(self.nodes, root, "node").map(|_| root)).collect()
    }

    /// The translations, rotations and scales of `EXT_mesh_gpu_instancing`, and how many copies they make.
    fn copies(&self, node: &Node) -> Result<([Option<Accessor<'a>>; 3], usize)> {
        let mut accessors = [None; 3];
        let Some(extensions) = &node.extensions else { return Ok((accessors, 1)) };
        for (accessor, (name, width)) in accessors.iter_mut().zip([("TRANSLATION", 3), ("ROTATION", 4), ("SCALE", 3)]) {
            let index = extensions["EXT_mesh_gpu_instancing"]["attributes"][name].as_u64();
            *accessor = index.map(|index| Accessor::new(self.buffers, index as usize, width)).transpose()?;
        }
        Ok((accessors, accessors.iter().flatten().map(|own| own.count).min().unwrap_or(1)))
    }

    /// All that is drawn. `size_of` is asked about a mesh each time that a node names it.
    pub fn instances(&self, mut size_of: impl FnMut(usize) -> Result<Size>) -> Result<Vec<Instance<'a>>> {
        let document = self.buffers.document;
        let is_hidden =
            |node: &Node| node.extensions.as_ref().is_some_and(|own| own["KHR_node_visibility"]["visible"] == false);
        let roots = self.roots(document)?;
        let mut is_shown = vec![false; self.nodes.len()];
        roots.iter().for_each(|&root| is_shown[root] = true);
        for &index in self.bottom_up.iter().rev() {
            is_shown[index] &= !is_hidden(&self.nodes[index]);
            self.nodes[index].children.iter().for_each(|&child| is_shown[child] |= is_shown[index]);
        }

        let mut sizes = vec![Size::default(); self.nodes.len()];
        for &index in self.bottom_up.iter().filter(|&&index| is_shown[index]) {
            let node = &self.nodes[index];
            let own = node.mesh.map(&mut size_of).transpose()?.unwrap_or_default();
            let own = Size { triangles: 0, placed: node.children.len() as u64 }.plus(own, self.copies(node)?.1 as u64);
            let size = node.children.iter().fold(own, |size, &child| size.plus(sizes[child], 1));
            sizes[index] = if size.triangles > 0 { size } else { Size::default() };
        }
        // A file with no nodes is a library of meshes.
        let loose = 0..if self.nodes.is_empty() { document.meshes.len() } else { 0 };
        let total = roots.iter().fold(Size::default(), |size, &root| size.plus(sizes[root], 1));
        let Size { triangles, placed } =
            loose.clone().try_fold(total, |size, mesh| size_of(mesh).map(|own| size.plus(own, 1)))?;
        ensure!(
            triangles <= MOST_TRIANGLES as u64,
            "its nodes place {}{triangles} triangles, and the limit is {MOST_TRIANGLES}",
            if triangles == u64::MAX { "more than " } else { "" }
        );
        ensure!(placed <= MOST_PLACED, "it places {placed} nodes and primitives, and the limit is {MOST_PLACED}");

        let mut instances =
            Vec::from_iter(loose.map(|mesh| Instance { mesh, to_world: DAffine3::IDENTITY, node: None }));
        let mut waiting = Vec::from_iter(roots.iter().rev().map(|&root| (root, DAffine3::IDENTITY)));
        while let Some((index, parent)) = waiting.pop() {
            if sizes[index].triangles == 0 {
                continue;
            }
            let node = &self.nodes[index];
            let to_world = parent * local(node);
            waiting.extend(node.children.iter().rev().map(|&child| (child, to_world)));
            let Some(mesh) = node.mesh else { continue };
            let ([translations, rotations, scales], count) = self.copies(node)?;
            instances.extend((0..if size_of(mesh)?.triangles > 0 { count } else { 0 }).map(|at| {
                let translation = translations.map_or([0.0; 3], |own| own.get(at));
                let own = transform(translation, rotations.map(|own| own.get(at)), scales.map(|own| own.get(at)));
                Instance { mesh, to_world: to_world * own, node: Some(node) }
            }));
        }
        Ok(instances)
    }

    /// For each skin, each joint's matrix in the pose that the nodes have: from a vertex to the world.
    pub fn skins(&self) -> Result<Vec<Vec<DAffine3>>> {
        let skins = &self.buffers.document.skins;
        if skins.is_empty() {
            return Ok(Vec::new());
        }
        let mut to_world = vec![DAffine3::IDENTITY; self.nodes.len()];
        for &index in self.bottom_up.iter().rev() {
            let own = to_world[index] * local(&self.nodes[index]);
            self.nodes[index].children.iter().chain([&index]).for_each(|&node| to_world[node] = own);
        }
        let joints = |skin: &gltf::json::Skin| {
            let binds =
                skin.inverse_bind_matrices.map(|own| Accessor::new(self.buffers, own.value(), 16)).transpose()?;
            ensure!(binds.is_none_or(|own| own.count >= skin.joints.len()), "a skin has fewer matrices than joints");
            let bind =
                |at| binds.map_or(DAffine3::IDENTITY, |own| DAffine3::from_mat4(DMat4::from_cols_array(&own.get(at))));
            skin.joints
                .iter()
                .enumerate()
                .map(|(at, joint)| Ok(*item(&to_world, joint.value(), "node")? * bind(at)))
                .collect()
        };
        skins.iter().map(joints).collect()
    }
}
