//! `ndotl info`

use std::path::PathBuf;

use anyhow::{Context, Result};
use glam::DVec3;
use serde_json::json;

use super::results::{print_json, print_table};
use super::scene_args::split;
use crate::diagnostic::Diagnostic;
use crate::mesh::Channel;
use crate::scene::{Settings, Value, keys};
use crate::store::{Extras, Store};

/// Show what is loaded from a mesh
#[derive(clap::Args)]
#[command(after_help = "Example:\n  ndotl info model.obj --json")]
pub struct Args {
    /// An .obj, or a built-in shape
    mesh: PathBuf,
    /// Set mesh.detail, mesh.normals or mesh.crease
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let mut settings = Settings::default();
    settings.set_path(keys::MESH_SOURCE, &args.mesh);
    for text in &args.set {
        let (key, value) = split("--set", text)?;
        settings.parse(key, value)?;
    }
    let (mut store, extras) = (Store::default(), Extras { all_maps: true, ..Extras::default() });
    store.model(&settings.mesh(), extras);
    store.wait();
    let fetched = store.model(&settings.mesh(), extras);
    fetched.error.map_or(Ok(()), Err)?;
    let model = fetched.value.context("the mesh did not load")?;
    model.warnings().for_each(Diagnostic::print);

    let mesh = &model.mesh;
    let size = 2.0
        * mesh.radius
        * mesh.positions.iter().fold(glam::Vec3::ZERO, |most, position| most.max(position.abs())).as_dvec3();
    let names: Vec<_> =
        model.materials.parts.iter().map(|material| material.name.as_str()).filter(|name| !name.is_empty()).collect();
    if args.json {
        return print_json(&json!({
            "triangles": mesh.triangles(),
            "vertices": mesh.positions.len(),
            "materials": model.materials.count(),
            "area": mesh.area(),
            "centre": mesh.centre.to_array(),
            "size": size.to_array(),
            "uvs": !mesh.uvs.is_empty(),
            "vertex_colors": !mesh.colors.is_empty(),
            "textured": model.materials.has_map(Channel::Albedo),
            "normal_mapped": model.materials.has_map(Channel::Normal),
            "material_names": names,
            "warnings": model.warnings().map(Diagnostic::to_json).collect::<Vec<_>>(),
        }));
    }
    let three = |vector: DVec3| Value::rounded(vector.to_array()).to_string().replace(',', ", ");
    let has = [
        ("UVs", !mesh.uvs.is_empty()),
        ("vertex colours", !mesh.colors.is_empty()),
        ("textures", model.materials.has_map(Channel::Albedo)),
        ("normal maps", model.materials.has_map(Channel::Normal)),
    ];
    let has: Vec<_> =
        ["normals"].into_iter().chain(has.iter().filter(|(_, has)| *has).map(|(what, _)| *what)).collect();
    let listed = if (1..=12).contains(&names.len()) { format!(" ({})", names.join(", ")) } else { String::new() };
    let rows = [
        ("triangles", mesh.triangles().to_string()),
        ("vertices", mesh.positions.len().to_string()),
        ("materials", format!("{}{listed}", model.materials.count())),
        ("area", Value::rounded([mesh.area()]).to_string()),
        ("centre", three(mesh.centre)),
        ("size", three(size)),
        ("has", has.join(", ")),
    ];
    print_table(&rows.map(|(name, value)| vec![name.to_owned(), value]))
}
