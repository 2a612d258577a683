//! The order in which a mesh with see-through parts is drawn.

use std::cmp::Reverse;
use std::ops::Range;

use glam::Vec3;
use rayon::prelude::*;

use super::geometry::Mesh;

/// Each change of material is a draw call. Where depth asks for more, triangles of about one depth share theirs.
const MOST_CHANGES: usize = 1024;

impl Mesh {
    /// The indices of the solid parts, and then the triangles of those that blend, farthest from `eye` first.
    ///
    /// Each range of them comes with the number of its part.
    pub fn back_to_front(&self, blends: &[bool], eye: Vec3) -> (Vec<u32>, Vec<(usize, Range<u32>)>) {
        let triangles = self.indices.as_chunks::<3>().0;
        let (mut sorted, mut runs) = (Vec::with_capacity(triangles.len()), Vec::new());
        let mut blended = Vec::new();
        let mut add = |part: usize, more: &mut dyn Iterator<Item = u32>| {
            let start = 3 * sorted.len() as u32;
            sorted.extend(more.map(|triangle| triangles[triangle as usize]));
            runs.push((part, start..3 * sorted.len() as u32));
        };
        for (number, (part, &blends)) in self.parts.iter().zip(blends).enumerate() {
            let mut own = part.indices.start / 3..part.indices.end / 3;
            if !blends {
                add(number, &mut own);
                continue;
            }
            blended.extend(own.map(|triangle| {
                let sum: Vec3 = triangles[triangle as usize].iter().map(|&at| self.positions[at as usize]).sum();
                // The bits of floats that are not negative are in the order of their values.
                (Reverse(eye.distance_squared(sum / 3.0).to_bits()), triangle, number as u32)
            }));
        }
        blended.par_sort_unstable();
        let materials = blends.iter().filter(|&&blends| blends).count();
        if blended.chunk_by(|a, b| a.2 == b.2).count() > MOST_CHANGES.max(materials) {
            let slab = blended.len().div_ceil(MOST_CHANGES.div_ceil(materials).max(32));
            blended.chunks_mut(slab).for_each(|slab| slab.sort_by_key(|&(.., part)| part));
        }
        for run in blended.chunk_by(|a, b| a.2 == b.2) {
            add(run[0].2 as usize, &mut run.iter().map(|&(_, triangle, _)| triangle));
        }
        (sorted.into_flattened(), runs)
    }
}
