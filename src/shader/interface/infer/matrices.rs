//! Gives each matrix the transform that its place among the spaces asks for.

use super::context::Context;
use super::cosines::{Cosines, Kind, Target};
use super::matrix_names::hint;
use super::parts::{Link, Part, Source};
use super::spaces::{Spaces, Unknown, from, to};
use super::textures::Lookups;
use super::vectors::Vectors;
use crate::shader::flow::{InputId, Op};
use crate::shader::interface::bindings::{Authority, Feed, Start};
use crate::shader::interface::builtin::{BuiltinUniform, general_form};
use crate::shader::interface::quantities::{Space, Transform};

/// What a matrix is applied to, from the least telling.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Carries {
    Nothing,
    Direction,
    Normal,
    Position,
    ToShadowMap,
    ToClip,
}

pub struct Matrices<'a> {
    vectors: &'a Vectors,
    pub spaces: Spaces,
    carries: Vec<Carries>,
    /// The matrices between the position and `gl_Position`, if the position gets there.
    pub clip_chain: Option<Vec<Link>>,
}

impl<'a> Matrices<'a> {
    pub fn solve(context: &mut Context, vectors: &'a Vectors, cosines: &Cosines, lookups: &Lookups) -> Self {
        let carries = vec![Carries::Nothing; context.graph.inputs.len()];
        let mut own = Self { vectors, spaces: Spaces::new(context), carries, clip_chain: None };
        let clip_parts = context.graph.position.iter().flat_map(|&node| &vectors.parts[node]);
        let is_position = |part: &&Part| matches!(part.source, Source::Position(_) | Source::Ray(_));
        // A shader that computes its surface has no position to follow, but its matrices still lead to the screen.
        let clip = clip_parts.clone().find(is_position).or(clip_parts.max_by_key(|part| vectors.links(**part).len()));
        own.clip_chain = clip.map(|&part| vectors.links(part));
        let products = context.live.iter().filter(|&&id| context.graph[id].op == Op::Multiply);
        let carried = Vec::from_iter(
            products.flat_map(|&id| &vectors.parts[id]).filter(|own| own.chain.is_some() && own.is_of_surface()),
        );
        for &&part in &carried {
            let is_position = matches!(part.source, Source::Position(_));
            own.note(
                part,
                if is_position {
                    Carries::Position
                } else if matches!(part.source, Source::Normal(_)) {
                    Carries::Normal
                } else {
                    Carries::Direction
                },
            );
        }
        own.fix_stated(context);
        clip.inspect(|&&part| own.lead_to_clip(part));
        lookups.shadows.iter().for_each(|&(part, space)| own.lead_to_light(context, part, space));
        own.compare(context, cosines);
        carried.iter().for_each(|&&part| _ = own.spaces.follow(vectors, part));
        own.place_eye(cosines, false);
        own.read_names(context);
        own.place_eye(cosines, true);
        lookups.directions.iter().for_each(|parts| own.lead_to_world(parts));
        own.settle(context);
        own.feed(context);
        own
    }

    fn note(&mut self, part: Part, carries: Carries) {
        for link in self.vectors.links(part) {
            // Only a matrix that the shader applies to the normal as it is given must be an inverse transpose.
            let is_as_given = !link.is_inverted && !link.is_transposed;
            let carries = if carries == Carries::Normal && !is_as_given { Carries::Direction } else { carries };
            if carries > self.carries[link.matrix] {
                self.carries[link.matrix] = carries;
            }
            if carries >= Carries::ToShadowMap {
                self.spaces.is_row_major[link.matrix] = link.is_transposed;
            }
        }
    }

    fn fix_stated(&mut self, context: &Context) {
        for (id, input) in context.inputs() {
            match (context.builtin(id), context.builtin(id).and_then(transform_of)) {
                (_, Some(own)) => {
                    if !is_glslviewers_normal_matrix(context, id) {
                        self.spaces.equate(from(id), own.from as usize);
                    }
                    self.spaces.equate(to(id), own.to as usize);
                }
                (Some(BuiltinUniform::Camera | BuiltinUniform::LightPosition), _) => {
                    self.spaces.equate(from(id), Space::World as usize)
                }
                (Some(_), _) if input.name.starts_with("gl_") => self.spaces.equate(from(id), Space::View as usize),
                _ => {}
            }
        }
    }

    /// From the last, the matrices are the projection, the view and the model matrix. Two leave a choice.
    fn lead_to_clip(&mut self, part: Part) {
        self.note(part, Carries::ToClip);
        let mut links = self.vectors.links(part);
        links.retain(|link| self.spaces.class(from(link.matrix)) != self.spaces.class(to(link.matrix)));
        let mut current = Space::Object as usize;
        let mut joints = Vec::new();
        for &link in &links {
            let (before, after) = self.spaces.ends(link);
            self.spaces.equate(current, before);
            joints.push(before);
            current = after;
        }
        self.spaces.equate(current, Space::Clip as usize);
        let mut later = Space::Clip as usize;
        for (at, &joint) in joints.iter().enumerate().rev().filter(|_| links.len() > 2) {
            let earlier = joints[..at].iter().filter_map(|&own| self.spaces.known(own)).max().unwrap_or(Space::Object);
            self.spaces.equate(joint, later.saturating_sub(1).max(earlier as usize));
            later = self.spaces.class(joint);
        }
    }

    /// Of the matrices that are not the scene's own, one goes to the light's space. Any other has nothing left to do.
    fn lead_to_light(&mut self, context: &Context, part: Part, mut space: Space) {
        let links = self.vectors.links(part);
        let is_free = |link: &Link| {
            let is_scenes = hint(&context.input(link.matrix).name).to.is_some_and(|own| own <= Space::View);
            self.carries[link.matrix] != Carries::ToClip && context.is_open(link.matrix) && !is_scenes
        };
        let mut free = Vec::from_iter(links.iter().copied().filter(is_free));
        let mut ends = Vec::new();
        if let Some(bias) = free.pop_if(|own| context.words[own.matrix].has("bias")).filter(|_| !free.is_empty()) {
            ends.extend([(bias, from(bias.matrix), Space::LightClip), (bias, to(bias.matrix), space)]);
            space = Space::LightClip;
        }
        let Some(last) = free.pop() else { return };
        if links.last().is_some_and(|own| self.carries[own.matrix] == Carries::ToClip) {
            space = Space::LightView;
        }
        for (link, unknown, space) in ends.into_iter().chain([(last, to(last.matrix), space)]) {
            (self.carries[link.matrix], self.spaces.is_row_major[link.matrix]) =
                (Carries::ToShadowMap, link.is_transposed);
            self.spaces.equate(unknown, space as usize);
        }
        for link in free.into_iter().filter(|link| context.words[link.matrix].has("light shadow depth")) {
            self.spaces.equate(from(link.matrix), to(link.matrix));
            self.carries[link.matrix] = Carries::ToShadowMap;
        }
        self.spaces.follow(self.vectors, part);
    }

    fn compare(&mut self, context: &Context, cosines: &Cosines) {
        let vectors = self.vectors;
        for cosine in &cosines.all {
            let sides = context.graph[cosine.node].operands().iter().map(|&side| &vectors.parts[side]);
            let parts = Vec::from_iter(sides.flatten().copied());
            for &part in &parts {
                self.note(part, Carries::Direction);
                if let Source::Ray(ray) = part.source {
                    self.note(vectors.rays[ray].target, Carries::Position);
                }
            }
            self.spaces.meet(vectors, parts);
        }
        vectors.projections.iter().for_each(|&(part, normal)| self.spaces.meet(vectors, [normal, part]));
        (0..vectors.rays.len())
            .for_each(|ray| self.spaces.meet(vectors, [vectors.rays[ray].position, vectors.rays[ray].target]));
    }

    /// A position that serves as the direction to the eye is in view space, unless a later matrix has taken it elsewhere.
    fn place_eye(&mut self, cosines: &Cosines, trusts_any_chain: bool) {
        let telling = cosines.all.iter().filter(|own| trusts_any_chain || own.kind == Kind::Highlight);
        for aim in telling.flat_map(|own| own.aims()).filter(|aim| aim.target == Target::Eye) {
            let unknown = match aim.part.source {
                Source::Ray(ray) => {
                    self.vectors.links(self.vectors.rays[ray].target).first().map(|&link| self.spaces.ends(link).0)
                }
                _ if trusts_any_chain || self.vectors.links(aim.part).len() == 1 => {
                    self.spaces.follow(self.vectors, aim.part)
                }
                _ => None,
            };
            unknown.inspect(|&unknown| self.spaces.unite(unknown, Space::View as usize));
        }
    }

    fn read_names(&mut self, context: &Context) {
        for (id, input) in
            context.inputs().into_iter().filter(|(id, own)| own.shape.is_matrix() && context.is_open(*id))
        {
            let own = hint(&input.name);
            if self.carries[id] != Carries::Nothing || own.is_plain {
                own.from.inspect(|&space| self.spaces.unite(from(id), space as usize));
                own.to.inspect(|&space| self.spaces.unite(to(id), space as usize));
            }
        }
    }

    /// Cube maps are in world space.
    fn lead_to_world(&mut self, parts: &[Part]) {
        parts.iter().for_each(|&part| self.note(part, Carries::Direction));
        self.spaces.meet(self.vectors, parts.iter().copied());
        let Some(&part) = parts.first() else { return };
        // With the eye at the origin, it is in view space whatever it is used for.
        let has_eye = parts.iter().any(|own| {
            matches!(own.source, Source::Position(_) | Source::FromOrigin(_)) && self.vectors.links(*own).len() == 1
        });
        let space = if has_eye && parts.len() > 1 { Space::View } else { Space::World };
        self.spaces.follow(self.vectors, part).inspect(|&own| self.spaces.equate(own, space as usize));
    }

    fn has(&self, ends: (Space, Space)) -> bool {
        let is = |id| (self.spaces.known(from(id)), self.spaces.known(to(id))) == (Some(ends.0), Some(ends.1));
        (0..self.carries.len()).any(|id| self.carries[id] >= Carries::Position && is(id))
    }

    /// Any choice that is left gives a consistent picture. These are the usual ones.
    fn settle(&mut self, context: &Context) {
        let ids = Vec::from_iter((0..self.carries.len()).filter(|&id| self.carries[id] != Carries::Nothing));
        // A shader in view space has no need to be told where the eye is.
        for id in (0..self.carries.len()).filter(|&id| matches!(context.builtin(id), Some(BuiltinUniform::Eye(..)))) {
            self.spaces.unite(from(id), Space::World as usize);
        }
        let other = |space: Space| if space == Space::World { Space::View } else { Space::World } as Unknown;
        for &id in ids.iter().chain(&ids) {
            let has_normal_matrix = || {
                ids.iter().any(|&own| {
                    self.carries[own] == Carries::Normal && self.spaces.class(to(own)) == self.spaces.class(to(id))
                })
            };
            let (has_model, has_model_view) =
                (self.has((Space::Object, Space::World)), self.has((Space::Object, Space::View)));
            match (self.spaces.known(from(id)), self.spaces.known(to(id))) {
                (Some(Space::Object), None) => {
                    let is_view = match self.carries[id] {
                        Carries::ToClip => true,
                        Carries::Position => !has_model_view && (has_model || has_normal_matrix()),
                        _ => has_model_view || !has_model,
                    };
                    self.spaces.equate(to(id), if is_view { Space::View } else { Space::World } as usize);
                }
                (Some(start), None) => self.spaces.equate(to(id), other(start)),
                (None, Some(end)) => self.spaces.equate(from(id), other(end)),
                _ => {}
            }
        }
    }

    fn feed(&self, context: &mut Context) {
        for (id, _) in context.inputs().into_iter().filter(|(_, own)| own.shape.is_matrix()) {
            let Some((start, end)) =
                self.spaces.known(from(id)).zip(self.spaces.known(to(id))).filter(|_| !context.is_bone(id))
            else {
                if context.is_bone(id) {
                    context.start(id, Start::Unknown, "it is a bone's, and the identity leaves the mesh at rest");
                }
                continue;
            };
            let (is_for_normals, is_transposed) = (self.carries[id] == Carries::Normal, self.spaces.is_row_major[id]);
            let transform = Transform { from: start, to: end, is_for_normals, is_transposed };
            let listed =
                context.builtin(id).filter(|_| context.authority(id) == Some(Authority::Listed)).and_then(transform_of);
            let (transform, reason) = match (listed, self.carries[id]) {
                (Some(own), _) if is_transposed => {
                    (Transform { is_transposed, ..own }, "the position stands to its left")
                }
                (Some(_), Carries::Normal) if is_glslviewers_normal_matrix(context, id) && start == Space::World => {
                    (transform, "it carries a normal that is in world space")
                }
                (Some(_), _) => continue,
                _ if start == end => {
                    context.start(
                        id,
                        Start::Unknown,
                        "the other matrices leave it nothing to do, so it is the identity",
                    );
                    continue;
                }
                (_, Carries::Nothing) => (transform, "its name says so"),
                (_, Carries::Direction) => (transform, "it carries a direction for the lighting"),
                (_, Carries::Normal) => (transform, "it carries the normal"),
                (_, Carries::Position) => (transform, "it carries a position for the lighting"),
                (_, Carries::ToShadowMap) => (transform, "it carries the position to a shadow map"),
                (_, Carries::ToClip) => (transform, "it carries the position towards gl_Position"),
            };
            match listed {
                Some(_) => {
                    context.decide(id, Feed::Uniform(BuiltinUniform::Transform(transform)), Authority::Listed, reason)
                }
                None => context.guess(id, BuiltinUniform::Transform(transform), reason),
            }
        }
    }

    /// The spaces of the first normal and light that a cosine compares, if they differ.
    pub fn mixed_spaces(&mut self, context: &Context, cosines: &Cosines) -> Option<[Space; 2]> {
        let cosine =
            cosines.all.iter().find(|own| own.kind == Kind::Facing && own.aims().any(|aim| aim.input().is_some()))?;
        let mut parts = context.graph[cosine.node].operands().iter().flat_map(|&side| &self.vectors.parts[side]);
        let normal = *parts.find(|part| matches!(part.source, Source::Normal(_)))?;
        let [normal, light] = [normal, cosine.aims().next()?.part]
            .map(|part| self.spaces.follow(self.vectors, part).and_then(|own| self.spaces.known(own)));
        Some([normal?, light?]).filter(|[a, b]| a != b && *a.max(b) <= Space::View)
    }

    /// Which of the model, view and projection matrices the way to `gl_Position` lacks.
    pub fn missing(&self, context: &Context) -> Vec<&'static str> {
        let transforms = self.clip_chain.iter().flatten().filter_map(|link| context.builtin(link.matrix));
        let transforms = Vec::from_iter(transforms.filter_map(transform_of));
        let steps = [
            (Space::Object, "the mesh's transform"),
            (Space::World, "the camera's place"),
            (Space::View, "the camera's projection"),
        ];
        let is_missing = |step: Space| !transforms.iter().any(|own| own.from <= step && step < own.to);
        steps.into_iter().filter(|step| is_missing(step.0)).map(|step| step.1).collect()
    }
}

fn transform_of(builtin: BuiltinUniform) -> Option<Transform> {
    if let BuiltinUniform::Transform(own) = general_form(builtin) { Some(own) } else { None }
}

/// glslViewer's comes from the view matrix alone, and shaders apply it to normals of either space.
fn is_glslviewers_normal_matrix(context: &Context, id: InputId) -> bool {
    context.input(id).name == "u_normalMatrix" && context.authority(id) == Some(Authority::Listed)
}
