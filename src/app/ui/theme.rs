//! Colours, type and spacing.

use egui::{Color32, Context, CornerRadius, FontId, Frame, Margin, Shadow, Stroke, TextStyle, Theme, vec2};

pub const PANEL: Color32 = Color32::from_rgb(37, 42, 52);
pub const WELL: Color32 = Color32::from_rgb(22, 25, 31);
pub const RULE: Color32 = Color32::from_rgb(54, 61, 74);
pub const INK: Color32 = Color32::from_rgb(232, 235, 241);
pub const FAINT: Color32 = Color32::from_rgb(160, 168, 183);
pub const ACCENT: Color32 = Color32::from_rgb(232, 131, 92);
pub const NUMBER: Color32 = Color32::from_rgb(110, 190, 255);
pub const LINE_NUMBER: Color32 = Color32::from_rgb(112, 121, 138);
pub const ERROR: Color32 = Color32::from_rgb(255, 122, 112);
pub const WARNING: Color32 = Color32::from_rgb(240, 196, 96);
pub const GOOD: Color32 = Color32::from_rgb(127, 209, 160);

/// For N, L, V and H.
pub const VECTOR_COLORS: [Color32; 4] = [
    Color32::from_rgb(110, 190, 255),
    Color32::from_rgb(255, 214, 92),
    Color32::from_rgb(127, 224, 160),
    Color32::from_rgb(240, 140, 255),
];

/// The plate under anything that lies over the picture.
pub fn card() -> Frame {
    Frame::new().fill(WELL).stroke(Stroke::new(1.0, RULE)).corner_radius(6).inner_margin(Margin::symmetric(12, 9))
}

pub fn apply(context: &Context) {
    context.set_theme(Theme::Dark);
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.style_mut_of(Theme::Dark, |style| {
        let sizes =
            [(TextStyle::Body, 13.0), (TextStyle::Button, 13.0), (TextStyle::Small, 11.0), (TextStyle::Heading, 14.0)];
        style.text_styles.extend(sizes.map(|(name, size)| (name, FontId::proportional(size))));
        style.text_styles.insert(TextStyle::Monospace, FontId::monospace(12.0));
        // Nothing fades or blinks, so that a window left alone draws no frames.
        style.animation_time = 0.0;
        style.visuals.text_cursor.blink = false;
        style.interaction.selectable_labels = false;
        style.spacing.item_spacing = vec2(6.0, 5.0);
        style.spacing.button_padding = vec2(7.0, 2.0);
        style.spacing.interact_size = vec2(36.0, 20.0);
        style.spacing.slider_rail_height = 4.0;
        style.spacing.combo_height = 360.0;

        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, PANEL, WELL);
        (visuals.window_shadow, visuals.popup_shadow) = (Shadow::NONE, Shadow::NONE);
        visuals.window_stroke = Stroke::new(1.0, RULE);
        visuals.weak_text_color = Some(FAINT);
        visuals.slider_trailing_fill = true;
        visuals.handle_shape = egui::style::HandleShape::Circle;
        (visuals.selection.bg_fill, visuals.selection.stroke) =
            (Color32::from_rgb(176, 92, 60), Stroke::new(1.0, Color32::WHITE));
        let widgets = &mut visuals.widgets;
        let fills = [PANEL, RULE, Color32::from_rgb(70, 79, 96), Color32::from_rgb(86, 96, 116), RULE];
        let states = [
            &mut widgets.noninteractive,
            &mut widgets.inactive,
            &mut widgets.hovered,
            &mut widgets.active,
            &mut widgets.open,
        ];
        for (widget, fill) in states.into_iter().zip(fills) {
            (widget.bg_fill, widget.weak_bg_fill, widget.fg_stroke.color) = (fill, fill, INK);
            (widget.bg_stroke, widget.corner_radius, widget.expansion) = (Stroke::NONE, CornerRadius::same(4), 0.0);
        }
        widgets.noninteractive.bg_stroke = Stroke::new(1.0, RULE);
    });
}
