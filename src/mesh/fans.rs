//! Decides which of the faces around one point share a normal there. Those that do are a fan.

use glam::Vec3;

use super::polygons::Smoothing;

/// The part of a face that touches the point.
#[derive(Clone, Copy)]
pub struct Wedge {
    pub normal: Vec3,
    pub angle: f32,
    /// The points at the far ends of its two edges.
    pub before: u32,
    pub after: u32,
    pub smoothing: Smoothing,
}

/// The fans of many points.
pub struct Fans {
    /// The cosines of the crease angle and of half of it.
    crease: f32,
    half_crease: f32,
    /// Of unit length, or zero where the faces cancel out.
    pub normals: Vec<Vec3>,
    /// For each wedge that was added, an index into `normals`.
    pub of_wedge: Vec<u32>,
    /// The current point's wedges, each with its place in `of_wedge`.
    wedges: Vec<(Wedge, usize)>,
}

impl Fans {
    /// `crease` is in degrees.
    pub fn new(crease: f32) -> Self {
        let angle = crease.clamp(0.0, 180.0).to_radians();
        let (crease, half_crease) = (angle.cos(), (angle / 2.0).cos());
        Self { crease, half_crease, normals: Vec::new(), of_wedge: Vec::new(), wedges: Vec::new() }
    }

    /// Faces within half the angle of their mean are within all of it of each other: the common case.
    pub fn is_near(&self, normal: Vec3, mean: Vec3) -> bool {
        normal.dot(mean) >= self.half_crease
    }

    /// Adds all the wedges at one point.
    pub fn add(&mut self, around: impl Iterator<Item = Wedge>) {
        let mut wedges = std::mem::take(&mut self.wedges);
        wedges.clear();
        wedges.extend(around.zip(self.of_wedge.len()..));
        self.of_wedge.resize(self.of_wedge.len() + wedges.len(), 0);
        wedges.sort_by_key(|(wedge, _)| wedge.smoothing);
        for group in wedges.chunk_by_mut(|a, b| a.0.smoothing == b.0.smoothing) {
            let sum: Vec3 = group.iter().map(|(wedge, _)| wedge.angle * wedge.normal).sum();
            let normal = sum.normalize_or_zero();
            if group[0].0.smoothing == Smoothing::Crease {
                if group.iter().any(|(wedge, _)| !self.is_near(wedge.normal, normal)) {
                    self.split(group, self.crease);
                    continue;
                }
            } else if sum.length() < 1e-3 * group.iter().map(|(wedge, _)| wedge.angle).sum::<f32>() {
                // The two sides of a sheet cancel out, so each is smoothed by itself.
                self.split(group, 0.0);
                continue;
            }
            group.iter().for_each(|&(_, slot)| self.of_wedge[slot] = self.normals.len() as u32);
            self.normals.push(normal);
        }
        self.wedges = wedges;
    }

    /// Makes fans of the wedges that are joined by edges no sharper than the angle whose cosine is `crease`.
    fn split(&mut self, wedges: &mut [(Wedge, usize)], crease: f32) {
        /// More faces on one edge than any surface has. The bound keeps a pile of copies linear.
        const MOST_ON_AN_EDGE: usize = 8;
        // An edge of exactly the crease angle is smooth, whichever way it was rounded.
        let least = crease - 1e-5;
        wedges.sort_by_key(|(wedge, _)| wedge.before);
        let mut leaders: Vec<usize> = (0..wedges.len()).collect();
        for (index, (wedge, _)) in wedges.iter().enumerate() {
            let first = wedges.partition_point(|(other, _)| other.before < wedge.after);
            let across = wedges.iter().enumerate().skip(first).take(MOST_ON_AN_EDGE);
            for (other_index, (other, _)) in across.take_while(|(_, (other, _))| other.before == wedge.after) {
                if wedge.normal.dot(other.normal) >= least {
                    let (a, b) = (leader(&mut leaders, index), leader(&mut leaders, other_index));
                    leaders[a.max(b)] = a.min(b);
                }
            }
        }
        let first = self.normals.len();
        for (index, &(wedge, slot)) in wedges.iter().enumerate() {
            let leader = leader(&mut leaders, index);
            if leader == index {
                self.of_wedge[slot] = self.normals.len() as u32;
                self.normals.push(Vec3::ZERO);
            }
            self.of_wedge[slot] = self.of_wedge[wedges[leader].1];
            self.normals[self.of_wedge[slot] as usize] += wedge.angle * wedge.normal;
        }
        self.normals[first..].iter_mut().for_each(|normal| *normal = normal.normalize_or_zero());
    }
}

/// The first wedge of the fan that `wedge` is in: the "find" of union–find.
fn leader(leaders: &mut [usize], mut wedge: usize) -> usize {
    while leaders[wedge] != wedge {
        leaders[wedge] = leaders[leaders[wedge]];
        wedge = leaders[wedge];
    }
    wedge
}
