//! Runs passes. Each sets all the state that it needs.

use anyhow::Result;
use glam::{DVec2, DVec4, IVec2, IVec4};

use super::plan::{Binding, PassPlan, Slot, TileInput};
use crate::gl::{Gl, Target, Uniform, UniformValue, VertexInput};
use crate::scene::layout::Rect;
use crate::shader::interface::attributes::Attribute;
use crate::shader::interface::parameters::Type;

/// A part of a view, drawn by itself. Shaders cannot tell that it is only a part.
#[derive(Clone, Copy)]
pub struct RenderTile {
    /// The whole view's size.
    pub view: IVec2,
    /// In the view's pixels.
    pub area: Rect,
    /// How many pixels are shaded for that area.
    pub pixels: IVec2,
    /// Only this many of a mesh's triangles are drawn.
    pub triangles: u32,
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
    pub fn new(view: IVec2, area: Rect, pixels: IVec2) -> Self {
        Self { view, area, pixels, triangles: u32::MAX }
    }

    /// The whole view, pixel for pixel.
    pub fn whole(view: IVec2) -> Self {
        Self::new(view, Rect::of(view), view)
    }

    fn value(&self, input: TileInput, output: &Attachment) -> UniformValue {
        let (view, size) = (self.view.as_dvec2(), self.area.size.as_dvec2());
        let corner = DVec2::new(self.area.min.x.into(), (self.view.y - self.area.max().y).into());
        match input {
            TileInput::ClipTransform => DVec4::from((view / size, (view - 2.0 * corner - size) / size)).into(),
            TileInput::PixelTransform => DVec4::from((size / self.pixels.as_dvec2(), corner)).into(),
            TileInput::Origin => {
                IVec4::new(output.viewport.min.x, output.target.size.y - output.viewport.max().y, 0, 0).into()
            }
        }
    }
}

impl<'a> Attachment<'a> {
    /// The tile lies at the target's bottom left, where `gl_FragCoord` starts.
    pub fn corner(slot: Slot, target: &'a Target, pixels: IVec2) -> Self {
        Self { slot, target, viewport: target.corner(pixels), clip: target.corner(pixels) }
    }
}

/// `attachments` holds a target for each slot that the passes write or read.
pub fn execute(gl: &Gl, passes: &[PassPlan], tile: &RenderTile, attachments: &[Attachment]) -> Result<()> {
    passes.iter().try_for_each(|pass| draw(gl, pass, tile, attachments))
}

fn draw(gl: &Gl, pass: &PassPlan, tile: &RenderTile, attachments: &[Attachment]) -> Result<()> {
    let attached = |slot| attachments.iter().find(|own| own.slot == slot).expect("each slot has a target");
    let (output, program, mesh) = (attached(pass.output), &pass.program.compiled.program, &pass.drawable.mesh);
    let input = |attribute| match attribute {
        Some(Attribute::Color) if pass.drawable.ignores_vertex_colors => Ok(VertexInput::Constant([1.0; 4])),
        _ => mesh.input(attribute),
    };
    let inputs = pass.program.attributes.iter().map(|&(location, attribute)| Ok((location, input(attribute)?)));
    mesh.indices.bind_indices(&inputs.collect::<Result<Vec<_>>>()?);
    output.target.bind(output.viewport, output.clip);
    gl.set_raster_state(pass.raster);
    program.bind();

    let bind = |uniform: &Uniform, unit: u32, binding: &Binding| match binding {
        Binding::Value(value) => program.set(uniform, *value),
        Binding::Tile(input) => program.set(uniform, tile.value(*input, output)),
        Binding::Texture(texture) => texture.bind(unit),
        Binding::Layer(slot, layer) => attached(*slot).target.bind_layer(*layer, unit),
        Binding::Material(_) | Binding::Unbound => {}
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

    let end = tile.triangles.saturating_mul(3).min(mesh.mesh.indices.len() as u32);
    if per_material.is_empty() {
        mesh.indices.draw(0..end);
        return Ok(());
    }
    for run in pass.drawable.materials.iter().filter(|run| run.indices.start < end) {
        per_material.iter().for_each(|&(uniform, unit, input)| bind(uniform, unit, &input.of(run)));
        mesh.indices.draw(run.indices.start..run.indices.end.min(end));
    }
    Ok(())
}
