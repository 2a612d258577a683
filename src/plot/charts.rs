//! The three charts and their legend, for any of plotters' backends.

use egui::Color32;
use glam::DVec3;
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::curves::{Chart, Plots, luminance};
use super::scale::{Axis, Scale};
use crate::render::ink_on;

/// After Okabe and Ito, so that readers with any colour vision can tell the curves apart.
const COLORS: [(u8, u8, u8); 7] =
    [(86, 180, 233), (0, 158, 115), (230, 159, 0), (213, 94, 0), (204, 121, 167), (0, 114, 178), (150, 150, 150)];

/// A model that wraps light round returns a share with no bound at the horizon. The chart stops here.
const MOST_ENERGY: f64 = 2.0;

type Area<B> = DrawingArea<B, Shift>;
type Drawn<B> = Result<(), DrawingAreaErrorKind<<B as DrawingBackend>::ErrorType>>;
type Curve = Vec<(f64, f64)>;

struct Look {
    ink: RGBColor,
    /// The height of a line of text. All other lengths follow from it.
    line: f64,
}

impl Look {
    fn text(&self, scale: f64) -> TextStyle<'static> {
        ("sans-serif", self.line * scale).into_font().color(&self.ink)
    }

    fn length(&self, lines: f64) -> u32 {
        (self.line * lines).max(1.0) as u32
    }

    fn rule(&self, strength: f64) -> ShapeStyle {
        self.ink.mix(strength).stroke_width(self.length(0.06))
    }

    fn curve(&self, index: usize) -> ShapeStyle {
        let (r, g, b) = COLORS[index % COLORS.len()];
        RGBColor(r, g, b).mix(1.0 / (1.0 + 0.6 * (index / COLORS.len()) as f64)).stroke_width(self.length(0.12))
    }
}

pub fn draw<B: DrawingBackend>(
    area: &Area<B>,
    plots: &Plots,
    charts: &[Chart],
    scale: Scale,
    paper: Color32,
) -> Drawn<B> {
    let (width, height) = area.dim_in_pixel();
    let line = (f64::from(width) / charts.len() as f64).min(1.6 * f64::from(height)) / 21.0;
    let ink = ink_on(paper);
    let look = Look { ink: RGBColor(ink.r(), ink.g(), ink.b()), line };
    area.fill(&RGBColor(paper.r(), paper.g(), paper.b()))?;
    if plots.curves.is_empty() {
        return area.draw_text("Lobes are those of lighting models, and no view shows one.", &look.text(1.0), (0, 0));
    }
    let legend_height = legend(area, plots, &look)?;
    let (top, _) = area.split_vertically(height.saturating_sub(legend_height));

    let flatten = |samples: &[(f64, DVec3)]| {
        samples.iter().map(|(angle, color)| (*angle, luminance(*color))).filter(|(_, y)| y.is_finite()).collect()
    };
    let responses: Vec<Curve> = plots.curves.iter().map(|(_, lobes)| flatten(&lobes.response)).collect();
    let energies: Vec<Curve> = plots.curves.iter().map(|(_, lobes)| flatten(&lobes.energy)).collect();
    let highest = |curves: &[Curve]| curves.iter().flatten().map(|(_, y)| *y).fold(1e-3, f64::max) * 1.05;
    let axis = Axis::new(scale, highest(&responses));
    for (area, chart) in top.split_evenly((1, charts.len())).iter().zip(charts) {
        match chart {
            Chart::Polar => polar(area, &responses, axis, plots.light_angle, &look)?,
            Chart::Cartesian => {
                let mirror = [(plots.light_angle, 0.0), (plots.light_angle, axis.length)];
                cartesian(area, ["Response", "viewer's angle"], &responses, -90.0, axis, mirror, &look)?;
            }
            Chart::Energy => {
                let axis = Axis::new(Scale::Linear, highest(&energies).clamp(1.2, MOST_ENERGY));
                cartesian(
                    area,
                    ["Light reflected / light received", "light's angle"],
                    &energies,
                    0.0,
                    axis,
                    [(0.0, 1.0), (90.0, 1.0)],
                    &look,
                )?;
            }
        }
    }
    Ok(())
}

/// Draws the names in centred rows along the bottom, and returns their height.
fn legend<B: DrawingBackend>(
    area: &Area<B>,
    plots: &Plots,
    look: &Look,
) -> Result<u32, DrawingAreaErrorKind<B::ErrorType>> {
    let (width, height) = area.dim_in_pixel();
    let (style, swatch, pitch) =
        (look.text(1.0).pos(Pos::new(HPos::Left, VPos::Center)), look.length(1.6), look.length(1.3));
    let mut rows: Vec<Vec<(usize, u32)>> = vec![Vec::new()];
    for (index, (name, _)) in plots.curves.iter().enumerate() {
        let entry = (index, area.estimate_text_size(name, &style)?.0 + 2 * swatch);
        match rows.last_mut() {
            Some(row) if row.is_empty() || row.iter().map(|(_, own)| own).sum::<u32>() + entry.1 <= width => {
                row.push(entry)
            }
            _ => rows.push(vec![entry]),
        }
    }
    let total = (rows.len() as u32 * pitch + pitch / 3).min(height / 2);
    for (row, y) in rows.iter().zip((height - total + pitch / 2..height).step_by(pitch as usize)) {
        let (mut x, y) = ((width.saturating_sub(row.iter().map(|(_, own)| own).sum()) / 2) as i32, y as i32);
        for &(index, own) in row {
            area.draw(&PathElement::new([(x, y), (x + swatch as i32 * 3 / 4, y)], look.curve(index)))?;
            area.draw_text(&plots.curves[index].0, &style, (x + swatch as i32, y))?;
            x += own as i32;
        }
    }
    Ok(total)
}

/// `guide` is a line that marks the mirror direction, or all the light.
fn cartesian<B: DrawingBackend>(
    area: &Area<B>,
    [title, across]: [&str; 2],
    curves: &[Curve],
    from: f64,
    axis: Axis,
    guide: [(f64, f64); 2],
    look: &Look,
) -> Drawn<B> {
    let mut chart = ChartBuilder::on(area)
        .caption(title, look.text(1.05))
        .margin(look.length(0.4))
        .margin_right(look.length(1.2))
        .x_label_area_size(look.length(2.3))
        .y_label_area_size(look.length(2.4))
        .build_cartesian_2d(from..90.0, 0.0..axis.length)?;
    chart
        .configure_mesh()
        .x_labels(if look.line * 24.0 < f64::from(area.dim_in_pixel().0) { 10 } else { 6 })
        .y_labels(axis.most_labels())
        .max_light_lines(0)
        .bold_line_style(look.rule(0.15))
        .axis_style(look.rule(0.5))
        .set_all_tick_mark_size(look.length(0.2))
        .label_style(look.text(0.85))
        .x_label_formatter(&|angle| format!("{angle}°"))
        .y_label_formatter(&|place| axis.label(*place))
        .x_desc(across)
        .draw()?;
    chart.draw_series(LineSeries::new(guide, look.rule(0.6)))?;
    for (index, curve) in curves.iter().enumerate() {
        // A curve that leaves the chart ends there; it does not run along the top.
        let placed: Curve = curve.iter().map(|&(angle, value)| (angle, axis.place(value))).collect();
        for run in placed.split_inclusive(|(_, y)| *y > axis.length).filter(|run| run.len() > 1) {
            chart.draw_series(LineSeries::new(run.iter().copied(), look.curve(index)))?;
        }
    }
    Ok(())
}

fn polar<B: DrawingBackend>(area: &Area<B>, curves: &[Curve], axis: Axis, light_angle: f64, look: &Look) -> Drawn<B> {
    let area = area
        .margin(look.length(0.4), 0, 0, 0)
        .titled(&format!("Lobe, with the light at {light_angle:.0}°"), look.text(1.05))?;
    let (width, height) = area.dim_in_pixel();
    let radius = (f64::from(width) / 2.0 - 1.6 * look.line).min(f64::from(height) - 3.0 * look.line).max(1.0);
    let origin = (f64::from(width) / 2.0, (f64::from(height) + radius) / 2.0);
    let at = |degrees: f64, share: f64| {
        let (sin, cos) = degrees.to_radians().sin_cos();
        ((origin.0 + radius * share * sin) as i32, (origin.1 - radius * share * cos) as i32)
    };
    let path = |points: Vec<(i32, i32)>, style| area.draw(&PathElement::new(points, style));
    let label = |text: &str, at| area.draw_text(text, &look.text(0.85).pos(Pos::new(HPos::Center, VPos::Center)), at);

    let (step, top) = (axis.step(), axis.length);
    for ring in (1..).map(|count| f64::from(count) * step).take_while(|ring| *ring <= top) {
        path((-90..=90).step_by(3).map(|degrees| at(degrees.into(), ring / top)).collect(), look.rule(0.15))?;
        let (x, y) = at(90.0, ring / top);
        label(&axis.label(ring), (x, y + look.length(0.6) as i32))?;
    }
    for degrees in [-90.0, -60.0, -30.0, 0.0, 30.0, 60.0, 90.0] {
        path(vec![at(0.0, 0.0), at(degrees, 1.0)], look.rule(if degrees % 90.0 == 0.0 { 0.5 } else { 0.15 }))?;
    }
    for (name, degrees) in
        [("L", -light_angle), ("R", light_angle), ("N", 0.0)].into_iter().take(if light_angle < 6.0 { 1 } else { 3 })
    {
        path(vec![at(0.0, 0.0), at(degrees, 1.0)], look.rule(0.6))?;
        label(name, at(degrees, 1.0 + 0.6 * look.line / radius))?;
    }
    for (index, curve) in curves.iter().enumerate() {
        path(
            curve.iter().map(|(degrees, value)| at(*degrees, axis.place(*value).max(0.0) / top)).collect(),
            look.curve(index),
        )?;
    }
    Ok(())
}
