//! Gives equal positions one vertex, for a format that writes each triangle's corners out.

use glam::DVec3;

/// Its table holds only the vertices' numbers, a tenth of what a map from positions would take.
#[derive(Default)]
pub struct Welder {
    pub positions: Vec<DVec3>,
    pub indices: Vec<u32>,
    /// Open addressing: each is 0, or a vertex's number and 1.
    slots: Vec<u32>,
    hasher: ahash::RandomState,
}

/// Adding 0 makes -0 and 0 one position.
fn bits(position: DVec3) -> (u64, u64, u64) {
    (position + 0.0).to_array().map(f64::to_bits).into()
}

impl Welder {
    pub fn make_room(&mut self, vertices: usize) {
        self.slots = vec![0; (2 * vertices).next_power_of_two().max(1024)];
        for (vertex, &position) in (1..).zip(&self.positions) {
            let slot = self.slot(position, self.first_slot(position));
            self.slots[slot] = vertex;
        }
    }

    fn first_slot(&self, position: DVec3) -> usize {
        self.hasher.hash_one(bits(position)) as usize & (self.slots.len() - 1)
    }

    /// From `slot` on: the one that holds the position, or the free one where it belongs.
    #[inline]
    fn slot(&self, position: DVec3, mut slot: usize) -> usize {
        while self.slots[slot].checked_sub(1).is_some_and(|own| bits(self.positions[own as usize]) != bits(position)) {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        slot
    }

    pub fn add(&mut self, corners: &[DVec3]) {
        const BATCH: usize = 128;
        for batch in corners.chunks(BATCH) {
            if 5 * (self.positions.len() + BATCH) >= 3 * self.slots.len() {
                self.make_room(2 * self.positions.len());
            }
            let mut starts = [0; BATCH];
            starts.iter_mut().zip(batch).for_each(|(start, &position)| *start = self.first_slot(position));
            // Reads that wait for nothing overlap, so these bring the batch into the cache far sooner than its searches would.
            let taken = starts.map(|start| self.slots[start].saturating_sub(1) as usize);
            std::hint::black_box(taken.map(|vertex| self.positions.get(vertex).map_or(0.0, |own| own.x)));
            for (&position, start) in batch.iter().zip(starts) {
                let slot = self.slot(position, start);
                if self.slots[slot] == 0 {
                    self.positions.push(position);
                    self.slots[slot] = self.positions.len() as u32;
                }
                self.indices.push(self.slots[slot] - 1);
            }
        }
    }
}
