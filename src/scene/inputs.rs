//! What each INPUT is, by its name, and how a list of them changes a scene.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::description::Scene;
use super::keys;
use super::settings::Settings;
use super::sweep::Sweep;
use super::unity_material::UnityMaterial;
use super::value::{Value, is_name};
use super::view::View;
use crate::diagnostic::Diagnostic;
use crate::files::{self, Seen};
use crate::mesh;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Shader,
    Vertex,
    Material,
    Mesh,
    Image,
    Scene,
}

/// The Unity materials among a scene's inputs. The scene itself holds only their values.
#[derive(Clone, Default)]
pub struct MaterialFiles {
    pub seen: Vec<Seen>,
    pub warnings: Vec<Diagnostic>,
}

impl Input {
    const FRAGMENT_EXTENSIONS: [&str; 3] = ["frag", "fs", "fsh"];
    const VERTEX_EXTENSIONS: [&str; 3] = ["vert", "vs", "vsh"];

    /// Whether the name is that of a shader with its own stages, not of a lighting function.
    pub fn looks_plain(path: &Path) -> bool {
        files::extension(path) == "shader" || Self::FRAGMENT_EXTENSIONS.contains(&files::extension(path).as_str())
    }

    pub fn of(path: &Path) -> Result<Self> {
        let is_vertex = |path: &Path| Self::VERTEX_EXTENSIONS.contains(&files::extension(path).as_str());
        Ok(match files::extension(path).as_str() {
            _ if mesh::is_built_in(path) => Self::Mesh,
            _ if is_name(path) => Self::Shader,
            "glsl" if is_vertex(&path.with_extension("")) => Self::Vertex,
            _ if is_vertex(path) => Self::Vertex,
            _ if mesh::is_model_file(path) => Self::Mesh,
            "mat" => Self::Material,
            "toml" => Self::Scene,
            "glsl" | "brdf" => Self::Shader,
            _ if Self::looks_plain(path) => Self::Shader,
            other if mesh::Image::EXTENSIONS.contains(&other) => Self::Image,
            _ => bail!(
                "cannot tell from its name what {} is: ndotl opens shaders (.glsl, .frag, .vert, .brdf, .shader), Unity's materials (.mat), \
                 meshes (.glb, .gltf, .obj, .ply, .stl), images (.png, .jpg, .webp, .tga, .bmp, .hdr, .exr) and scenes (.toml)",
                path.display()
            ),
        })
    }
}

impl Scene {
    /// Adds a view for each shader, and sets the mesh and the images. Several meshes become a sweep.
    ///
    /// A material's view leaves the keys of `overrides` to the scene.
    pub fn add_inputs(&mut self, inputs: &[PathBuf], overrides: &Settings) -> Result<MaterialFiles> {
        let mut materials = MaterialFiles::default();
        let (mut views, mut vertices, mut meshes) = (Vec::new(), Vec::<PathBuf>::new(), Vec::new());
        let (mut settings, mut images) = (Settings::default(), 0);
        for path in inputs {
            match Input::of(path)? {
                Input::Shader => views.push(View { vertex: vertices.last().cloned(), ..View::new(path) }),
                Input::Material => {
                    let is_alone =
                        inputs.iter().filter(|own| Input::of(own).is_ok_and(|kind| kind == Input::Material)).count()
                            == 1;
                    materials.seen.push(Seen::now(path));
                    materials.warnings.extend(add_material(
                        path,
                        inputs,
                        &mut views,
                        is_alone.then_some(&mut settings),
                    )?);
                }
                Input::Vertex => vertices.push(path.clone()),
                Input::Mesh => meshes.push(Value::Paths(vec![path.clone()])),
                Input::Image => {
                    settings.set_path(&format!("{}u_tex{images}", keys::TEXTURES), path);
                    images += 1;
                }
                Input::Scene => {}
            }
        }
        pair(&mut views, &vertices)?;
        views.iter_mut().for_each(|view| view.settings.retain(|key| !overrides.is_set(key)));
        self.views.extend(views);
        match meshes.as_slice() {
            [] => {}
            [mesh] => settings.set(keys::MESH_SOURCE, mesh.clone()),
            _ => self.add_sweep(Sweep { key: keys::MESH_SOURCE.into(), values: meshes }),
        }
        if images > 0 {
            self.settings.remove(&format!("{}albedo", keys::TEXTURES));
        }
        self.apply(&settings);
        Ok(materials)
    }
}

/// A material is shown with the Unity shader named before it, or else with its own. The values of a lone one go to
/// `shared`, where the command line and the panel can change them. Of several, each gets a view. Returns its warnings.
fn add_material(
    path: &Path,
    inputs: &[PathBuf],
    views: &mut Vec<View>,
    shared: Option<&mut Settings>,
) -> Result<Vec<Diagnostic>> {
    let named = inputs.iter().take_while(|own| *own != path).filter(|own| files::extension(own) == "shader").last();
    let UnityMaterial { shader, settings, warnings } = UnityMaterial::open(path, named.map(PathBuf::as_path))?;
    let bare = views.iter().rposition(|view| view.shader == shader && view.label.is_none());
    let view = match bare {
        Some(index) => &mut views[index],
        None => views.push_mut(View::new(shader)),
    };
    match shared {
        Some(shared) => shared.overlay(&settings),
        None => (view.settings, view.label) = (settings, path.file_stem().map(|name| name.to_string_lossy().into())),
    }
    Ok(warnings)
}

/// Each view starts with the vertex shader before it. Where that order leaves one idle, names decide.
fn pair(views: &mut [View], vertices: &[PathBuf]) -> Result<()> {
    let serves = |views: &[View], vertex: &PathBuf| views.iter().any(|view| view.vertex.as_ref() == Some(vertex));
    if let [only] = vertices {
        views.iter_mut().for_each(|view| view.vertex = Some(only.clone()));
    } else if !vertices.iter().all(|vertex| serves(views, vertex)) {
        for view in views.iter_mut() {
            let namesake = vertices.iter().find(|vertex| vertex.with_extension("") == view.shader.with_extension(""));
            view.vertex = namesake.cloned().or(view.vertex.take());
        }
    }
    views
        .iter_mut()
        .filter(|view| is_name(&view.shader) || files::extension(&view.shader) == "shader")
        .for_each(|view| view.vertex = None);
    match vertices.iter().find(|vertex| !serves(views, vertex)) {
        Some(idle) => bail!("{} is a vertex shader: name a fragment shader after it", idle.display()),
        None => Ok(()),
    }
}
