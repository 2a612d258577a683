//! The panel's section for the mesh's materials: a thumbnail of each channel, and one channel alone in the views.

use egui::{Color32, Label, RichText, ScrollArea, Sense, Stroke, StrokeKind, Ui, vec2};
use glam::Vec3;

use super::controls::key;
use super::{samplers, theme, thumbnails};
use crate::app::state::State;
use crate::mesh::{AlphaMode, Channel, Material, Materials};
use crate::prepare::{PreparedScene, ViewSlot};
use crate::scene::{Value, encode_srgb, keys};
use crate::store::Extras;

/// More materials than this get a scroll bar, and only those in sight get thumbnails.
const MOST_IN_SIGHT: f32 = 4.5;

const HEADINGS: [&str; 8] = ["Alb", "Nor", "Rou", "Met", "Occ", "Alp", "Spe", "Emi"];
const GAP: f32 = 2.0;
const NAME_HEIGHT: f32 = 18.0;

/// Whether the mesh has anything to list.
pub fn are_any(figure: Option<&PreparedScene>) -> bool {
    of_figure(figure).is_some_and(|materials| materials.count() > 0)
}

fn first_mesh(figure: Option<&PreparedScene>) -> Option<&ViewSlot> {
    figure?.views.iter().find(|slot| slot.prepared.as_ref().is_some_and(|own| !own.is_fullscreen))
}

fn of_figure(figure: Option<&PreparedScene>) -> Option<&Materials> {
    Some(&first_mesh(figure)?.prepared.as_ref()?.view.object.materials)
}

pub fn show(ui: &mut Ui, state: &mut State, figure: Option<&PreparedScene>) {
    key(ui, state, keys::CHANNEL, "Show alone", None);
    let Some(materials) = of_figure(figure) else { return };
    if let Some(slot) = first_mesh(figure).filter(|_| materials.has_more_maps && state.loading.is_none()) {
        // The shaders have not needed all the maps that there are to list.
        let extras = Extras { all_maps: true, ..Extras::default() };
        state.is_stale |= state.store.model(&slot.view.settings.mesh(), extras).error.is_none();
    }
    let settings = &mut state.live.scene.settings;
    let shown = Channel::named(settings.text(keys::CHANNEL));
    match list(ui, materials, shown) {
        Some(channel) if Some(channel) == shown => drop(settings.remove(keys::CHANNEL)),
        Some(channel) => settings.set(keys::CHANNEL, Value::Text(channel.name().into())),
        None => {}
    }
    if materials.has_map(Channel::Normal) {
        key(ui, state, keys::NORMAL_GREEN, "Green", None);
    }
    ui.collapsing("Replace a map", |ui| {
        for name in Channel::NAMES {
            samplers::image(ui, state, &format!("{}{name}", keys::TEXTURES), name);
        }
    });
}

/// Returns the channel whose thumbnail was clicked.
fn list(ui: &mut Ui, materials: &Materials, shown: Option<Channel>) -> Option<Channel> {
    let side = ((ui.available_width() + GAP) / 8.0 - GAP).floor();
    let mut clicked = None;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(GAP, GAP);
        ui.spacing_mut().interact_size.y = 0.0;
        ui.horizontal(|ui| {
            HEADINGS.map(|text| ui.add_sized([side, 12.0], Label::new(RichText::new(text).small().weak())))
        });
        let height = NAME_HEIGHT + GAP + side;
        let area = ScrollArea::vertical().max_height(MOST_IN_SIGHT * (height + GAP)).min_scrolled_height(height);
        area.show_rows(ui, height, materials.parts.len(), |ui, rows| {
            for material in &materials.parts[rows] {
                let layout = egui::Layout::left_to_right(egui::Align::Center);
                ui.allocate_ui_with_layout(vec2(ui.available_width(), NAME_HEIGHT), layout, |ui| {
                    ui.add(Label::new(caption(material)).truncate())
                });
                ui.horizontal(|ui| {
                    for channel in Channel::ALL {
                        let is_clicked = tile(ui, material, channel, side, Some(channel) == shown);
                        clicked = is_clicked.then_some(channel).or(clicked);
                    }
                });
            }
        });
    });
    clicked
}

fn caption(material: &Material) -> String {
    let name = if material.name.is_empty() { "(no material)" } else { &material.name };
    match material.alpha_mode {
        AlphaMode::Opaque => name.into(),
        AlphaMode::Mask(_) => format!("{name} · cut out"),
        AlphaMode::Blend => format!("{name} · blended"),
    }
}

/// A channel's map times its factor, or the factor alone. Returns whether it was clicked.
fn tile(ui: &mut Ui, material: &Material, channel: Channel, side: f32, is_shown: bool) -> bool {
    let (factor, map) = (material.factor(channel), material.map(channel));
    let tint = match channel {
        Channel::Normal if map.is_none() => Vec3::new(0.5, 0.5, 1.0),
        Channel::Normal | Channel::Occlusion => Vec3::ONE,
        _ if channel.is_color() && material.is_linear => factor.as_dvec3().map(encode_srgb).as_vec3(),
        _ => factor,
    };
    let [red, green, blue] = (tint / tint.max_element().max(1.0)).to_array().map(|x| (255.0 * x).round() as u8);
    let (tint, (place, response)) =
        (Color32::from_rgb(red, green, blue), ui.allocate_exact_size(vec2(side, side), Sense::CLICK));
    match map {
        Some(map) => thumbnails::paint(ui, place, &map.image, map.reading, tint),
        None => _ = ui.painter().rect_filled(place, 0.0, tint),
    }
    let outline = if is_shown { Stroke::new(2.0, theme::ACCENT) } else { Stroke::new(1.0, theme::WELL) };
    ui.painter().rect_stroke(place, 0.0, outline, StrokeKind::Inside);
    let hint = |ui: &mut Ui| {
        let numbers = &factor.as_dvec3().to_array()[..if channel.is_color() { 3 } else { 1 }];
        let size = map.map(|map| format!(" and a map of {}×{}", map.image.width, map.image.height)).unwrap_or_default();
        ui.label(format!(
            "{}: {}{size}\nA click shows it alone.",
            channel.name(),
            Value::rounded(numbers.iter().copied())
        ));
    };
    response.on_hover_ui(hint).clicked()
}
