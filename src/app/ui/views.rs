//! The list of shaders with their rates, and how they share the picture.

use std::path::Path;

use egui::{Align, Button, Label, Layout, RichText, TextEdit, Ui};

use super::{controls, theme};
use crate::app::events::Action;
use crate::app::state::State;
use crate::prepare::{PreparedScene, ViewSlot};
use crate::scene::{self, Rate, Revision, View, keys, title};
use crate::store::Library;

pub fn show(ui: &mut Ui, state: &mut State, figure: Option<&PreparedScene>) {
    let library = || Library::new(state.live.scene.settings.path(keys::LIBRARY));
    let old = state.live.scene.views.clone();
    let groups: Vec<_> = old.chunk_by(View::is_other_rate_of).collect();
    let (mut views, mut actions) = (Vec::new(), Vec::new());
    for (index, group) in groups.iter().enumerate() {
        let is_this = |shown: &&ViewSlot| shown.view.stage_files().eq(group[0].stage_files());
        let shown = figure.and_then(|figure| {
            figure.views.iter().filter(is_this).min_by_key(|shown| shown.view.revision != group[0].revision)
        });
        let mut group = group.to_vec();
        ui.push_id(index, |ui| shader(ui, &mut group, shown, groups.len() > 1, &library, &mut actions));
        views.extend(group);
    }
    ui.add_space(2.0);
    ui.columns(2, |columns| {
        views.extend(controls::pick(&mut columns[0], "Add a model", || library().models()).map(View::new));
        if columns[1].add_sized([columns[1].available_width(), 20.0], Button::new("Open a file…").truncate()).clicked()
        {
            actions.push(Action::Browse(None));
        }
    });
    let field = ui.add(
        TextEdit::singleline(&mut state.typed_path)
            .hint_text("or type a path, and press Enter")
            .desired_width(f32::INFINITY),
    );
    if field.lost_focus()
        && ui.input(|input| input.key_pressed(egui::Key::Enter))
        && !state.typed_path.trim().is_empty()
    {
        actions.push(Action::Open(controls::typed_path(&std::mem::take(&mut state.typed_path))));
    }
    if views.chunk_by(View::is_other_rate_of).count() < groups.len() {
        state.tuned = None;
    }
    state.live.scene.views = views;
    state.actions.extend(actions);
    if state.view_count == 2 {
        controls::key(ui, state, keys::LAYOUT, "Layout", None);
    }
}

/// One shader: a line with its name and its rates, and a line that says where it came from.
fn shader(
    ui: &mut Ui,
    group: &mut Vec<View>,
    shown: Option<&ViewSlot>,
    may_go: bool,
    library: &dyn Fn() -> Library,
    actions: &mut Vec<Action>,
) {
    let first = group[0].clone();
    let shader = shown.and_then(|shown| shown.prepared.as_ref()).map(|prepared| prepared.effect());
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.spacing_mut().button_padding.x = 4.0;
            let goes = may_go && controls::icon(ui, "×", "Remove this shader");
            for per in Rate::ALL.into_iter().rev().filter(|_| shader.is_none_or(|shader| shader.is_lighting_model())) {
                let is_on = group.iter().any(|view| view.per == per);
                let name = if per == Rate::Fragment { "frag" } else { &per.name()[..4] };
                let button = ui
                    .add(Button::new(RichText::new(name).small()).selected(is_on))
                    .on_hover_text(format!("Per {}", per.name()));
                if button.clicked() && !is_on {
                    group.push(View { per, ..first.clone() });
                    group.sort_by_key(|view| view.per as usize);
                } else if button.clicked() && group.len() > 1 {
                    group.retain(|view| view.per != per);
                }
            }
            ui.add_space(4.0);
            let other = ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                controls::pick(ui, &title(&first.shader), || library().models())
            });
            if let Some(name) = other.inner {
                group.iter_mut().for_each(|view| *view = View { per: view.per, ..View::new(Path::new(&name)) });
            }
            group.retain(|_| !goes);
        });
    });
    let is_built_in = shader.is_some_and(|shader| shader.file.is_built_in());
    let origin = match &first.revision {
        Revision::Pin(_) => "pinned, with its values".into(),
        _ if is_built_in => "built in".into(),
        _ => shader.map_or(first.shader.display().to_string(), |shader| shader.file.text.name.clone()),
    };
    let is_broken = shown.is_some_and(|shown| shown.is_broken);
    ui.spacing_mut().interact_size.y = 14.0;
    ui.horizontal(|ui| {
        ui.add_space(7.0);
        ui.add(
            Label::new(RichText::new(origin).small().color(if is_broken { theme::ERROR } else { theme::FAINT }))
                .truncate(),
        );
        if is_built_in && scene::is_name(&first.shader) && first.revision == Revision::Disk {
            let edit = Button::new(RichText::new("Edit a copy").small().color(theme::ACCENT)).frame(false);
            if ui.add(edit).on_hover_text("Copy it to glsl/models, and show each save").clicked() {
                actions.push(Action::Edit(first.shader.clone()));
            }
        }
    });
}
