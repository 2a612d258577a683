//! Textures that passes have drawn. Each is kept for as long as the same passes ask for it.

use std::rc::Rc;
use std::slice;

use anyhow::Result;
use glam::IVec2;

use super::execute::{Attachment, RenderTile, execute};
use super::plan::{PassPlan, Slot};
use super::resources::Shared;
use crate::gl::{Gl, Storage, Target, Texture};
use crate::scene::layout::Rect;

#[derive(PartialEq)]
pub struct Recipe {
    pub side: i32,
    pub is_cube: bool,
    pub levels: u32,
    pub storage: Storage,
    /// One for each face of each level, the largest first. Levels that are left over become mipmaps.
    pub passes: Vec<PassPlan>,
}

#[derive(Default)]
pub struct BakedTextures {
    /// Each with whether it has been asked for since the last trim.
    textures: Vec<(Recipe, Rc<Texture>, bool)>,
}

impl BakedTextures {
    pub fn texture(&mut self, gl: &Gl, recipe: Recipe) -> Result<Shared<Rc<Texture>>> {
        if let Some((_, texture, is_used)) = self.textures.iter_mut().find(|(own, ..)| *own == recipe) {
            *is_used = true;
            return Ok(Shared(texture.clone()));
        }
        let texture = Rc::new(bake(gl, &recipe)?);
        self.textures.push((recipe, texture.clone(), true));
        Ok(Shared(texture))
    }

    pub fn trim(&mut self) {
        self.textures.retain_mut(|(.., is_used)| std::mem::take(is_used));
    }
}

fn bake(gl: &Gl, &Recipe { side, is_cube, levels, storage, ref passes }: &Recipe) -> Result<Texture> {
    let texture = match is_cube {
        true => Texture::blank_cube(gl, side, levels, storage)?,
        false => Texture::blank(gl, IVec2::splat(side), storage)?,
    };
    let is_depth = matches!(storage, Storage::Depth | Storage::ComparedDepth);
    let faces = texture.faces().end;
    for (index, pass) in (0..).zip(passes) {
        let (color, depth) = if is_depth { (None, Some(&texture)) } else { (Some(&texture), None) };
        let target = Target::onto(gl, color, depth, index % faces, index / faces)?;
        target.clear(Rect::of(target.size), [0.0; 4]);
        let attachment = Attachment::corner(Slot::Shaded, &target, target.size);
        execute(gl, slice::from_ref(pass), &RenderTile::whole(target.size), &[attachment])?;
    }
    if (passes.len() as u32) < faces * levels {
        texture.make_mipmaps();
    }
    Ok(texture)
}
