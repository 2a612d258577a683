//! A bounding volume hierarchy for shadow rays, laid out for a shader that has no stack.
//!
//! Nodes stand in depth-first order. A ray that enters a node goes on to the next one, and a ray that misses it skips
//! to the node after its last descendant. `trace.glsl` walks it.

use glam::{DMat4, DVec3, Vec3, Vec3A};
use rayon::prelude::*;

use super::cutouts::Cutouts;
use super::geometry::Mesh;

/// Boxes are stored as 16-bit coordinates on a grid of this many steps, with room to round outwards.
const GRID: f32 = 65_530.0;
const MARGIN: f32 = 2.0;

const MOST_IN_A_LEAF: usize = 2;
const BINS: usize = 12;

/// A subtree of fewer triangles is built on one thread.
const LEAST_PARALLEL: usize = 4096;

/// Deeper than this, as under very uneven sizes, nodes are halved by count, so that the depth stays bounded.
const DEEPEST_BY_AREA: usize = 48;

const LEAF: u32 = 1 << 31;

pub struct Bvh {
    /// For each axis, the box's low end, and its high end in the upper 16 bits. Then, for an inner node, how many
    /// nodes its subtree has; for a leaf, [`LEAF`], its first triangle times two, and 1 if it has a second.
    pub nodes: Vec<[u32; 4]>,
    /// Three entries for each triangle, on the grid: the bits of a corner, and those of the two edges from it.
    /// What [`Cutouts`] adds comes after them all.
    pub triangles: Vec<[u32; 4]>,
    /// From the space of the positions that it was built from to the grid.
    pub to_grid: DMat4,
}

#[derive(Clone, Copy)]
struct Bounds {
    min: Vec3A,
    max: Vec3A,
}

/// A triangle's box on the grid, and its number.
#[derive(Clone, Copy)]
struct Item {
    min: Vec3,
    max: Vec3,
    triangle: u32,
}

impl Bounds {
    const EMPTY: Self = Self { min: Vec3A::MAX, max: Vec3A::MIN };

    fn of(points: impl Iterator<Item = Vec3A>) -> Self {
        points.fold(Self::EMPTY, |bounds, point| bounds.union(Self { min: point, max: point }))
    }

    fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Half of the surface's, to which the chance that a ray enters is proportional.
    fn area(self) -> f32 {
        let size = (self.max - self.min).max(Vec3A::ZERO);
        size.x * (size.y + size.z) + size.y * size.z
    }

    fn node(self, link: u32) -> [u32; 4] {
        let (low, high) = ((self.min - 0.5).as_uvec3(), (self.max + 1.5).as_uvec3());
        (low | high << 16u32).extend(link).to_array()
    }
}

impl Item {
    fn bounds(&self) -> Bounds {
        Bounds { min: self.min.into(), max: self.max.into() }
    }

    fn centre(&self) -> Vec3A {
        0.5 * (Vec3A::from(self.min) + Vec3A::from(self.max))
    }
}

impl Bvh {
    /// Triangles with a corner that is not finite, as a vertex shader may leave them, cast no shadow.
    pub fn new(mesh: &Mesh, positions: &[Vec3], cutouts: &Cutouts) -> Self {
        let indices = &mesh.indices;
        let all = Bounds::of(positions.iter().filter(|position| position.is_finite()).map(|&position| position.into()));
        let (low, scale) = (Vec3::from(all.min), GRID / (all.max - all.min).max_element().max(1e-20));
        let corners = |triangle: u32| {
            std::array::from_fn::<_, 3, _>(|corner| {
                (positions[indices[3 * triangle as usize + corner] as usize] - low) * scale + MARGIN
            })
        };
        let item = |triangle: u32| {
            let [a, b, c] = corners(triangle);
            (a + b + c).is_finite().then(|| Item { min: a.min(b).min(c), max: a.max(b).max(c), triangle })
        };
        let mut items: Vec<_> = (0..indices.len() as u32 / 3).into_par_iter().filter_map(item).collect();
        let mut nodes = Vec::new();
        if !items.is_empty() {
            build(&mut items, 0, 0, &mut nodes);
        }
        let entries = |item: &Item| {
            let [a, b, c] = corners(item.triangle);
            [a, b - a, c - a].map(|vector| vector.extend(0.0).to_array().map(f32::to_bits))
        };
        let to_grid = DMat4::from_translation(DVec3::splat(MARGIN.into()))
            * DMat4::from_scale(DVec3::splat(scale.into()))
            * DMat4::from_translation(-low.as_dvec3());
        let mut triangles = items.par_iter().map(entries).collect::<Vec<_>>().into_flattened();
        cutouts.add_to(&mut triangles, mesh, items.iter().map(|item| item.triangle));
        Self { nodes, triangles, to_grid }
    }
}

/// Appends the subtree of `items`, the first of which is the `first` of all, and returns its box.
fn build(items: &mut [Item], first: usize, depth: usize, nodes: &mut Vec<[u32; 4]>) -> Bounds {
    if items.len() <= MOST_IN_A_LEAF {
        let bounds = items.iter().map(Item::bounds).fold(Bounds::EMPTY, Bounds::union);
        nodes.push(bounds.node(LEAF | (2 * first + items.len() - 1) as u32));
        return bounds;
    }
    let (own, is_parallel) = (nodes.len(), items.len() >= LEAST_PARALLEL);
    let middle = (depth < DEEPEST_BY_AREA).then(|| split(items)).flatten().unwrap_or(items.len() / 2);
    let (left, right) = items.split_at_mut(middle);
    nodes.push([0; 4]);
    let (left, right) = if is_parallel {
        let mut later = Vec::new();
        let both = rayon::join(
            || build(left, first, depth + 1, nodes),
            || build(right, first + middle, depth + 1, &mut later),
        );
        nodes.append(&mut later);
        both
    } else {
        (build(left, first, depth + 1, nodes), build(right, first + middle, depth + 1, nodes))
    };
    nodes[own] = left.union(right).node((nodes.len() - own) as u32);
    left.union(right)
}

/// Parts the items where the surface area heuristic is least, along the longest side of their centres' box.
///
/// Wald, "On fast Construction of SAH-based Bounding Volume Hierarchies" (2007). `None` if the centres coincide.
fn split(items: &mut [Item]) -> Option<usize> {
    let centres = Bounds::of(items.iter().map(Item::centre));
    let (axis, length) = ((centres.max - centres.min).max_position(), (centres.max - centres.min).max_element());
    let scale = BINS as f32 / length;
    let bin = |item: &Item| (((item.centre()[axis] - centres.min[axis]) * scale) as usize).min(BINS - 1);
    let mut bins = [(Bounds::EMPTY, 0.0); BINS];
    for item in items.iter() {
        let (bounds, count) = &mut bins[bin(item)];
        (*bounds, *count) = (bounds.union(item.bounds()), *count + 1.0);
    }
    let sweep = |sum: &mut (Bounds, f32), own: &(Bounds, f32)| {
        *sum = (sum.0.union(own.0), sum.1 + own.1);
        Some(sum.0.area() * sum.1)
    };
    let mut costs = [0.0; BINS - 1];
    costs.iter_mut().zip(bins.iter().scan((Bounds::EMPTY, 0.0), sweep)).for_each(|(cost, left)| *cost = left);
    costs
        .iter_mut()
        .rev()
        .zip(bins.iter().rev().scan((Bounds::EMPTY, 0.0), sweep))
        .for_each(|(cost, right)| *cost += right);
    let last_left = (0..BINS - 1).min_by(|&a, &b| costs[a].total_cmp(&costs[b]))?;

    let mut middle = 0;
    for index in 0..items.len() {
        if bin(&items[index]) <= last_left {
            items.swap(index, middle);
            middle += 1;
        }
    }
    (0 < middle && middle < items.len()).then_some(middle)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Checks the subtree at `index` against the box that holds it, and returns its triangles' number.
    fn check(bvh: &Bvh, index: usize, outer: [u32; 4]) -> usize {
        let node = bvh.nodes[index];
        let ends = |node: [u32; 4], axis: usize| (node[axis] & 0xffff, node[axis] >> 16);
        assert!(
            (0..3).all(|axis| ends(outer, axis).0 <= ends(node, axis).0 && ends(node, axis).1 <= ends(outer, axis).1)
        );
        if node[3] & LEAF == 0 {
            let size = |link: u32| if link & LEAF == 0 { link as usize } else { 1 };
            let right = index + 1 + size(bvh.nodes[index + 1][3]);
            assert_eq!(right + size(bvh.nodes[right][3]), index + node[3] as usize);
            return check(bvh, index + 1, node) + check(bvh, right, node);
        }
        let (first, count) = ((node[3] & !LEAF) as usize / 2, 1 + node[3] as usize % 2);
        for triangle in bvh.triangles[3 * first..][..3 * count].chunks(3) {
            let [a, u, v] = [0, 1, 2].map(|entry| Vec3::from_slice(&triangle[entry].map(f32::from_bits)));
            for (corner, axis) in [a, a + u, a + v].into_iter().flat_map(|corner| [0, 1, 2].map(|axis| (corner, axis)))
            {
                assert!((ends(node, axis).0 as f32..=ends(node, axis).1 as f32).contains(&corner[axis]));
            }
        }
        count
    }

    #[test]
    fn every_triangle_is_in_one_leaf_and_inside_all_the_boxes_above_it() {
        let mut random = fastrand::Rng::with_seed(7);
        for (count, spread) in [(1, 1.0), (3, 1.0), (9000, 1.0), (5000, 0.0), (600, 60.0)] {
            let point = |_| Vec3::from_array([(); 3].map(|()| (random.f32() * spread).exp2()));
            let mut positions: Vec<_> = (0..3 * count + 3).map(point).collect();
            positions[0].y = f32::NAN;
            let mesh = Mesh { indices: Vec::from_iter(0..positions.len() as u32), ..Mesh::default() };
            let bvh = Bvh::new(&mesh, &positions, &Cutouts::default());
            assert_eq!(check(&bvh, 0, [0xffff_0000; 4]), count);
        }
    }
}
