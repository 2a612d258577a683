//! egui in the window. The panel is kept as a picture, and drawn again only when it changes.

use std::time::Duration;

use anyhow::Result;
use egui::epaint::Primitive;
use egui::{ClippedPrimitive, Ui, ViewportId};
use winit::event::WindowEvent;

use super::events::Action;
use super::{shortcuts, ui};
use crate::gl::{Format, Gl, Painter, Screen, Target};
use crate::render::fonts;
use crate::scene::layout::Rect;

pub struct Gui {
    context: egui::Context,
    input: egui_winit::State,
    /// Made on first use, so that the first picture does not wait for it.
    painter: Option<Painter>,
    /// The panel's triangles, and its picture.
    panel: Option<(Vec<ClippedPrimitive>, Target)>,
    /// What lies over the picture.
    overlay: Vec<ClippedPrimitive>,
}

fn is_same(a: &ClippedPrimitive, b: &ClippedPrimitive) -> bool {
    a.clip_rect == b.clip_rect
        && matches!((&a.primitive, &b.primitive), (Primitive::Mesh(a), Primitive::Mesh(b)) if a == b)
}

impl Gui {
    pub fn new(screen: &Screen) -> Self {
        let context = fonts::context();
        ui::theme::apply(&context);
        let (scale, side) = (screen.window.scale_factor() as f32, screen.gl.longest_side.min(2048) as usize);
        let input =
            egui_winit::State::new(context.clone(), ViewportId::ROOT, &*screen.window, Some(scale), None, Some(side));
        Self { context, input, painter: None, panel: None, overlay: Vec::new() }
    }

    /// Returns whether the event calls for a frame.
    pub fn handle(&mut self, screen: &Screen, event: &WindowEvent) -> bool {
        self.input.on_window_event(&screen.window, event).repaint
    }

    pub fn copy(&mut self, text: String) {
        self.input.set_clipboard_text(text);
    }

    /// The bound keys that have been pressed, unless the user is typing.
    pub fn take_shortcuts(&mut self) -> Vec<Action> {
        match self.context.egui_wants_keyboard_input() {
            true => Vec::new(),
            false => shortcuts::take(self.input.egui_input_mut(), egui::Popup::is_any_open(&self.context)),
        }
    }

    /// Lays out the interface, and returns how soon it wants to do so again. `panel` is in pixels.
    pub fn run(&mut self, screen: &Screen, panel: Option<Rect>, show: impl FnMut(&mut Ui)) -> Result<Option<Duration>> {
        let output = self.context.run_ui(self.input.take_egui_input(&screen.window), show);
        self.input.handle_platform_output(&screen.window, output.platform_output);
        let painter = match &mut self.painter {
            Some(painter) => painter,
            none => none.insert(Painter::new(&screen.gl)?),
        };
        let has_new_glyphs = !output.textures_delta.is_empty();
        painter.update(output.textures_delta);
        self.overlay = self.context.tessellate(output.shapes, output.pixels_per_point);
        match panel {
            Some(panel) => self.keep_panel(&screen.gl, panel, has_new_glyphs)?,
            None => self.panel = None,
        }
        let delay = output.viewport_output.get(&ViewportId::ROOT).map(|viewport| viewport.repaint_delay);
        Ok(delay.filter(|delay| *delay < Duration::from_secs(60)))
    }

    /// The panel is egui's bottom layer, so its triangles come first.
    fn keep_panel(&mut self, gl: &Gl, panel: Rect, has_new_glyphs: bool) -> Result<()> {
        let scale = self.context.pixels_per_point();
        let left = panel.min.x as f32 / scale;
        let count = self.overlay.iter().take_while(|primitive| primitive.clip_rect.left() >= left - 0.5).count();
        let mut primitives: Vec<_> = self.overlay.drain(..count).collect();
        for ClippedPrimitive { clip_rect, primitive } in &mut primitives {
            *clip_rect = clip_rect.translate(egui::vec2(-left, 0.0));
            if let Primitive::Mesh(mesh) = primitive {
                mesh.translate(egui::vec2(-left, 0.0));
            }
        }
        let target = match self.panel.take().filter(|(_, target)| target.size == panel.size) {
            Some((old, target))
                if !has_new_glyphs && old.len() == count && old.iter().zip(&primitives).all(|(a, b)| is_same(a, b)) =>
            {
                self.panel = Some((old, target));
                return Ok(());
            }
            Some((_, target)) => target,
            None => Target::new(gl, panel.size, Format::BYTES)?,
        };
        target.clear(Rect::of(panel.size), ui::theme::PANEL.to_normalized_gamma_f32());
        self.painter.iter_mut().for_each(|painter| painter.paint(&target, scale, &primitives));
        self.panel = Some((primitives, target));
        Ok(())
    }

    /// Whether [`Self::paint_panel`] would leave the rest of the window as it is.
    pub fn has_panel(&self, panel: Option<Rect>) -> bool {
        panel.is_none_or(|panel| self.panel.as_ref().is_some_and(|(_, kept)| kept.size == panel.size))
    }

    /// Draws the panel as the last [`Self::run`] laid it out. It comes first, since it may clear the whole window.
    pub fn paint_panel(&self, window: &Target, panel: Option<Rect>) {
        match (panel, &self.panel) {
            (Some(panel), Some((_, kept))) if kept.size == panel.size => {
                window.copy(kept, Rect::of(kept.size), panel, panel)
            }
            // Clearing a part would have a software renderer compile for it.
            (Some(_), _) => window.clear(Rect::of(window.size), ui::theme::PANEL.to_normalized_gamma_f32()),
            (None, _) => {}
        }
    }

    pub fn paint_overlay(&mut self, window: &Target) {
        if let Some(painter) = self.painter.as_mut().filter(|_| !self.overlay.is_empty()) {
            painter.paint(window, self.context.pixels_per_point(), &self.overlay);
        }
    }
}
