//! Runs passes. Each sets all the state that it needs.

use std::ops::Range;

use anyhow::Result;
use glam::{DVec2, DVec4, IVec2, IVec4};

use super::light::effort::Effort;
use super::materials::{MaterialRun, MaterialValue};
use super::plan::{Binding, PassPlan, Slot, TileInput};
use crate::gl::{Gl, Target, Uniform, UniformValue, VertexInput};
use crate::scene::layout::Rect;
use crate::shader::interface::attributes::Attribute;
use crate::shader::interface::parameters::Type;

/// A part of a view, drawn by itself. Shaders cannot tell that it is only a part.
#[derive(Clone)]
pub struct RenderTile {
    /// The whole view's size.
    pub view: IVec2,
    /// In the view's pixels.
    pub area: Rect,
    /// How many pixels are shaded for that area.
    pub pixels: IVec2,
    /// Only these of a mesh's triangles are drawn.
    pub triangles: Range<u32>,
    /// For traced light: the step, and whether the pixels are sampled at that step's place within them.
    pub effort: Effort,
    pub step: u32,
    pub is_jittered: bool,
}

/// A target in one of its roles.
#[derive(Clone, Copy)]
pub struct Attachment<'a> {
    pub slot: Slot,
    pub target: &'a Target,
    /// Where the tile lies in the target, and the part of that which may be written.
    pub viewport: Rect,
    pub clip: Rect,
}

impl RenderTile {
    pub const ALL: Range<u32> = 0..u32::MAX;

    pub fn new(view: IVec2, area: Rect, pixels: IVec2) -> Self {
        Self { view, area, pixels, triangles: Self::ALL, effort: Effort::AT_ONCE, step: 0, is_jittered: false }
    }

    /// The whole view, pixel for pixel.
    pub fn whole(view: IVec2) -> Self {
        Self::new(view, Rect::of(view), view)
    }

    fn value(&self, input: TileInput, output: &Attachment, attachments: &[Attachment]) -> UniformValue {
        let (view, size, scale) =
            (self.view.as_dvec2(), self.area.size.as_dvec2(), self.area.size.as_dvec2() / self.pixels.as_dvec2());
        let corner = IVec2::new(self.area.min.x, self.view.y - self.area.max().y);
        let start = corner.as_dvec2() + if self.is_jittered { self.effort.jitter(self.step) } else { DVec2::ZERO };
        let pair = |x: IVec2, y: IVec2| IVec4::from((x, y)).into();
        match input {
            TileInput::ClipTransform => DVec4::from((view / size, (view - 2.0 * start - size) / size)).into(),
            TileInput::PixelTransform => DVec4::from((scale, start - output.origin().as_dvec2() * scale)).into(),
            TileInput::Origin => pair(output.origin(), IVec2::ZERO),
            TileInput::Shift(slot) => pair(attached(attachments, slot).origin() - output.origin(), IVec2::ZERO),
            TileInput::Scale(slot) => {
                (attached(attachments, slot).viewport.size.as_dvec2() / self.pixels.as_dvec2()).into()
            }
            TileInput::Step => {
                let first = (corner.as_dvec2() / scale).as_ivec2();
                pair(IVec2::new(self.step as i32, self.effort.steps as i32), first - output.origin())
            }
            TileInput::Effort => DVec2::new(self.effort.sky_rays.into(), self.effort.soft_share).into(),
            TileInput::Noise => self.effort.noise(self.step + 1).into(),
        }
    }
}

impl<'a> Attachment<'a> {
    /// The tile lies at the target's bottom left, where `gl_FragCoord` starts.
    pub fn corner(slot: Slot, target: &'a Target, pixels: IVec2) -> Self {
        Self::part(slot, target, pixels, Rect::of(pixels))
    }

    /// Only `part` of the tile's `pixels` lies there.
    pub fn part(slot: Slot, target: &'a Target, pixels: IVec2, part: Rect) -> Self {
        let clip = target.corner(part.size);
        Self { slot, target, viewport: Rect { min: clip.min - part.min, size: pixels }, clip }
    }

    /// The `gl_FragCoord` at which the tile starts.
    fn origin(&self) -> IVec2 {
        IVec2::new(self.viewport.min.x, self.target.size.y - self.viewport.max().y)
    }
}

fn attached<'a>(attachments: &'a [Attachment], slot: Slot) -> &'a Attachment<'a> {
    attachments.iter().find(|own| own.slot == slot).expect("each slot has a target")
}

/// `attachments` holds a target for each slot that the passes write or read.
pub fn execute(gl: &Gl, passes: &[PassPlan], tile: &RenderTile, attachments: &[Attachment]) -> Result<()> {
    for pass in passes {
        let wanted = &tile.triangles;
        let (start, end) = (3 * wanted.start, wanted.end.saturating_mul(3));
        with_state(gl, pass, tile, attachments, |indices| {
            if indices.start.max(start) < indices.end.min(end) {
                pass.drawable.indices().draw(indices.start.max(start)..indices.end.min(end));
            }
        })?;
    }
    Ok(())
}

/// The clip-space position of each vertex, from a pass that has only a vertex stage. `target` is not written.
pub fn capture_positions(gl: &Gl, target: &Target, pass: &PassPlan, view: IVec2) -> Result<Vec<[f32; 4]>> {
    let (mesh, mut positions) = (&pass.drawable.mesh, None);
    with_state(gl, pass, &RenderTile::whole(view), &[Attachment::corner(pass.output, target, IVec2::ONE)], |_| {
        positions.get_or_insert_with(|| mesh.indices.capture_positions(0..mesh.mesh.positions.len() as u32));
    })?;
    positions.unwrap_or(Ok(Vec::new()))
}

/// Sets all that the pass needs, and calls `draw` with the indices of each material in turn.
fn with_state(
    gl: &Gl,
    pass: &PassPlan,
    tile: &RenderTile,
    attachments: &[Attachment],
    mut draw: impl FnMut(Range<u32>),
) -> Result<()> {
    let (output, program, mesh) =
        (attached(attachments, pass.output), &pass.program.compiled.program, &pass.drawable.mesh);
    let input = |attribute| match attribute {
        Some(Attribute::Color) if pass.drawable.ignores_vertex_colors => Ok(VertexInput::Constant([1.0; 4])),
        _ => mesh.input(attribute),
    };
    let inputs = pass.program.attributes.iter().map(|&(location, attribute)| Ok((location, input(attribute)?)));
    pass.drawable.indices().bind_indices(&inputs.collect::<Result<Vec<_>>>()?);
    output.target.bind(output.viewport, output.clip);
    gl.set_raster_state(pass.raster);
    program.bind();

    let bind = |uniform: &Uniform, unit: u32, binding: &Binding| match binding {
        Binding::Value(value) => program.set(uniform, *value),
        Binding::Tile(input) => program.set(uniform, tile.value(*input, output, attachments)),
        Binding::Texture(texture) => texture.bind(unit),
        Binding::Buffer(texture, sampling, has_mipmaps) => texture.bind_with(unit, *sampling, *has_mipmaps),
        Binding::Layer(slot, layer) => attached(attachments, *slot).target.bind_layer(*layer, unit),
        Binding::Material(_) | Binding::Unbound => {}
    };
    // A pass over the whole target has no use for the state of a material.
    let raster = |run: &MaterialRun| match pass.raster.tests_depth {
        true => run.raster(pass.raster, pass.program.variant),
        false => Some(pass.raster),
    };
    let (mut units, mut per_material) = (0, Vec::new());
    for ((uniform, _), binding) in pass.program.uniforms.iter().zip(&pass.bindings) {
        let unit = units;
        if matches!(uniform.kind, Type::Sampler2D | Type::OtherSampler(_)) {
            program.set(uniform, (unit as i32).into());
            units += 1;
        }
        match binding {
            Binding::Material(input) => per_material.push((uniform, unit, *input)),
            other => bind(uniform, unit, other),
        }
    }

    if per_material.is_empty() && pass.drawable.materials.iter().all(|run| raster(run) == Some(pass.raster)) {
        draw(0..mesh.mesh.indices.len() as u32);
        return Ok(());
    }
    let mut current = pass.raster;
    for (run, raster) in pass.drawable.materials.iter().filter_map(|run| Some((run, raster(run)?))) {
        if std::mem::replace(&mut current, raster) != raster {
            gl.set_raster_state(raster);
        }
        for &(uniform, unit, input) in &per_material {
            match run.value(input) {
                MaterialValue::Numbers(value) => program.set(uniform, value),
                MaterialValue::Texture(texture) => texture.bind(unit),
            }
        }
        draw(run.indices.clone());
    }
    Ok(())
}
