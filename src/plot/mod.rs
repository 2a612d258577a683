//! Plots of lighting models' lobes and reflected energy: in the window, as SVG or PNG, and as CSV.

mod backend;
mod charts;
mod curves;
mod scale;

use std::io::Write;

use anyhow::{Result, anyhow};
use egui::Color32;
use glam::UVec2;
use plotters::prelude::{IntoDrawingArea, SVGBackend};

use self::backend::{FINE, Shapes};
use self::curves::luminance;
pub use self::curves::{Chart, Plots};
pub use self::scale::Scale;
use crate::prepare::PreparedScene;
use crate::render::tools::frame_budget::has_full_resolution;
use crate::render::tools::lobes::{Lobes, lobes};
use crate::render::{PreparedView, Renderer};
use crate::scene::{Rate, Scene, Settings, View, keys};

/// Light from nearer the horizon than this, or from behind, shows no lobe.
const LOWEST_LIGHT: f64 = 89.0;

impl Plots {
    /// The first light's angle where the surface faces the camera.
    pub fn light_angle(settings: &Settings) -> f64 {
        let camera = settings.camera();
        settings.light(0).direction_from(camera.target).angle_between(camera.axes()[2]).to_degrees()
    }

    /// Whether the key can change a curve. The plots have a light, a viewer and a surface of their own.
    pub fn depends_on(key: &str) -> bool {
        let tables = [keys::PARAMS, keys::DEFINES, keys::TEXTURES, keys::SAMPLERS];
        tables.iter().any(|table| key.starts_with(table))
            || [keys::COLOR_SPACE, keys::BRDF_SCALE, keys::TIME, keys::INCLUDE, keys::LIBRARY].contains(&key)
    }

    /// A curve for each lighting function among the views.
    pub fn new(renderer: &mut Renderer, figure: &PreparedScene, light_angle: f64) -> Result<Self> {
        let light_angle = if light_angle.is_nan() { 0.0 } else { light_angle.min(LOWEST_LIGHT) };
        let curve = |(name, prepared)| Ok((name, lobes(renderer, prepared, light_angle)?));
        Ok(Self { light_angle, curves: lighting_functions(figure).into_iter().map(curve).collect::<Result<_>>()? })
    }

    pub fn write_svg(
        &self,
        out: &mut dyn Write,
        size: UVec2,
        charts: &[Chart],
        scale: Scale,
        paper: Color32,
    ) -> Result<()> {
        let (mut svg, fine) = (String::new(), size * FINE as u32);
        let area = SVGBackend::with_string(&mut svg, fine.into()).into_drawing_area();
        charts::draw(&area, self, charts, scale, paper)
            .and_then(|()| area.present())
            .map_err(|error| anyhow!("cannot draw the plot: {error}"))?;
        drop(area);
        let sized = |size: UVec2| format!("width=\"{}\" height=\"{}\"", size.x, size.y);
        Ok(out.write_all(svg.replacen(&sized(fine), &sized(size), 1).as_bytes())?)
    }

    pub fn write_csv(&self, out: &mut dyn Write, charts: &[Chart]) -> Result<()> {
        let mut csv = csv::Writer::from_writer(out);
        csv.write_record(["view", "quantity", "light_angle", "view_angle", "red", "green", "blue", "luminance"])?;
        for (name, Lobes { response, energy }) in &self.curves {
            // A spreadsheet would run a name that starts like a formula.
            let name = if name.trim_start().starts_with(['=', '+', '-', '@']) || name.starts_with('\t') {
                format!("'{name}")
            } else {
                name.clone()
            };
            let response =
                response.iter().map(|(angle, color)| ("response", self.light_angle, angle.to_string(), color));
            let energy = energy.iter().map(|(angle, color)| ("energy", *angle, String::new(), color));
            let response = response.filter(|_| charts.iter().any(|chart| *chart != Chart::Energy));
            for (quantity, light, view, color) in response.chain(energy.filter(|_| charts.contains(&Chart::Energy))) {
                let values = color.extend(luminance(*color)).as_vec4().to_array().map(|x| x.to_string());
                csv.write_record(
                    [name.clone(), quantity.into(), (light as f32).to_string(), view].into_iter().chain(values),
                )?;
            }
        }
        Ok(csv.flush()?)
    }
}

/// Each lighting function among the views, once and by name. Its rate makes no difference to it.
pub fn lighting_functions(figure: &PreparedScene) -> Vec<(String, &PreparedView)> {
    let (mut views, mut functions) = (Vec::<View>::new(), Vec::new());
    for shown in &figure.views {
        let mut view = View { per: Rate::Fragment, ..shown.view.clone() };
        view.settings.retain(Plots::depends_on);
        if let Some(prepared) = shown.prepared.as_ref().filter(|_| !views.contains(&view))
            && prepared.effect().is_lighting_model()
            && has_full_resolution(prepared, figure.layout.size)
        {
            views.push(view);
            functions.push(prepared);
        }
    }
    Scene { views, ..Scene::default() }.captions().views.into_iter().zip(functions).collect()
}

/// Draws the charts side by side in `place`, with the legend under them.
pub fn paint(
    painter: &egui::Painter,
    place: egui::Rect,
    plots: &Plots,
    charts: &[Chart],
    scale: Scale,
    paper: Color32,
) {
    // The only error is a place too small to lay out, where drawing nothing is right.
    let _ = charts::draw(&Shapes { painter, place }.into_drawing_area(), plots, charts, scale, paper);
}
