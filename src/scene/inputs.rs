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

/// A larger file goes by its extension alone.
const SNIFFED_BYTES: u64 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Shader,
    Vertex,
    Geometry,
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
    /// Each stage's extensions, and a word that its text must have.
    const STAGES: [(Self, &str, &str); 3] = [
        (Self::Vertex, "vert vs vsh vertexshader vshader vertex vp glslv", "gl_Position"),
        (Self::Geometry, "geom gs gsh geometryshader gshader geometry geo gp glslg", "EmitVertex"),
        (Self::Shader, "frag fs fsh fragmentshader fshader fragment fp glslf", "main"),
    ];

    fn by_extension(path: &Path) -> Option<Self> {
        let extension = files::extension(path);
        Self::STAGES.iter().find(|row| row.1.split(' ').any(|own| own == extension)).map(|row| row.0)
    }

    /// As in `phong_vs.glsl` or `vertexShader.txt`. A lighting model may be called `per-vertex.glsl`, so the text must agree.
    fn by_stem(path: &Path) -> Option<Self> {
        let stem = path.file_stem()?.to_string_lossy().to_lowercase();
        let is_named = |words: &str| words.split(' ').any(|word| stem.contains(word));
        let mut rows = [1, 0, 2].map(|at| Self::STAGES[at]).into_iter().filter(|row| is_named(row.1)).peekable();
        rows.peek()?;
        let text = files::open(path, SNIFFED_BYTES).and_then(files::text).ok()?;
        rows.find(|row| text.contains(row.2) && text.matches("void main").count() < 2).map(|row| row.0)
    }

    /// What a stage before the fragment stage is called.
    pub fn earlier_stage(self) -> Option<&'static str> {
        match self {
            Self::Vertex => Some("vertex"),
            Self::Geometry => Some("geometry"),
            _ => None,
        }
    }

    /// Where a view keeps the file of such a stage.
    pub fn slot(self, view: &mut View) -> &mut Option<PathBuf> {
        if self == Self::Geometry { &mut view.geometry } else { &mut view.vertex }
    }

    /// Whether the name is that of a shader with its own stages, not of a lighting function.
    pub fn looks_plain(path: &Path) -> bool {
        files::extension(path) == "shader" || Self::by_extension(path) == Some(Self::Shader)
    }

    pub fn of(path: &Path) -> Result<Self> {
        Ok(match files::extension(path).as_str() {
            _ if mesh::is_built_in(path) => Self::Mesh,
            _ if is_name(path) => Self::Shader,
            _ if let Some(stage) = Self::by_extension(path) => stage,
            "glsl" | "txt"
                if let Some(stage) = Self::by_extension(&path.with_extension("")).or_else(|| Self::by_stem(path)) =>
            {
                stage
            }
            _ if mesh::is_model_file(path) => Self::Mesh,
            "mat" => Self::Material,
            "toml" => Self::Scene,
            "glsl" | "brdf" => Self::Shader,
            _ if Self::looks_plain(path) => Self::Shader,
            other if mesh::Image::EXTENSIONS.contains(&other) => Self::Image,
            _ => bail!(
                "cannot tell from its name what {} is: ndotl opens shaders (.glsl, .frag, .vert, .geom, .brdf, .shader), Unity's materials (.mat), \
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
        let mut geometries = Vec::<PathBuf>::new();
        let (mut settings, mut images) = (Settings::default(), 0);
        for path in inputs {
            match Input::of(path)? {
                Input::Shader => views.push(View {
                    vertex: vertices.last().cloned(),
                    geometry: geometries.last().cloned(),
                    ..View::new(path)
                }),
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
                Input::Geometry => geometries.push(path.clone()),
                Input::Mesh => meshes.push(Value::Paths(vec![path.clone()])),
                Input::Image => {
                    settings.set_path(&format!("{}u_tex{images}", keys::TEXTURES), path);
                    images += 1;
                }
                Input::Scene => {}
            }
        }
        pair(&mut views, Input::Vertex, &vertices)?;
        pair(&mut views, Input::Geometry, &geometries)?;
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

/// Each view starts with the file of this stage that stands before it. Where that order leaves one idle, names decide.
fn pair(views: &mut [View], stage: Input, paths: &[PathBuf]) -> Result<()> {
    let serves = |views: &[View], path: &PathBuf| views.iter().any(|view| view.stage_files().any(|own| own == path));
    let is_in_order = paths.iter().all(|path| serves(views, path));
    for view in views.iter_mut() {
        let namesake = paths.iter().find(|path| path.with_extension("") == view.shader.with_extension(""));
        *stage.slot(view) = match paths {
            _ if is_name(&view.shader) || files::extension(&view.shader) == "shader" => None,
            [only] => Some(only.clone()),
            _ => namesake.filter(|_| !is_in_order).cloned().or(stage.slot(view).take()),
        };
    }
    match paths.iter().find(|path| !serves(views, path)).zip(stage.earlier_stage()) {
        Some((idle, name)) => bail!("{} is a {name} shader: name a fragment shader after it", idle.display()),
        None => Ok(()),
    }
}
