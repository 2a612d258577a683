//! A Unity material in its text form: the values of a shader's properties, and the GUIDs of the files that it needs.

use std::path::{Path, PathBuf};

use ahash::AHashMap;
use anyhow::{Context, Result, ensure};

use super::keys;
use super::settings::Settings;
use super::value::Value;
use crate::diagnostic::Diagnostic;
use crate::files;
use crate::mesh::Image;

const LARGEST_FILE: u64 = 8 << 20;

/// No more of a project's files are looked at for a GUID.
const MOST_FILES: usize = 200_000;

pub struct UnityMaterial {
    pub shader: PathBuf,
    pub settings: Settings,
    /// One for each image that is left out.
    pub warnings: Vec<Diagnostic>,
}

fn read(path: &Path) -> Result<String> {
    files::open(path, LARGEST_FILE).and_then(files::text).with_context(|| format!("cannot read {}", path.display()))
}

/// The values in `{x: 1, y: 2}`, by name.
fn fields(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.trim_matches(['{', '}'])
        .split(',')
        .filter_map(|field| field.split_once(':'))
        .map(|(name, value)| (name.trim(), value.trim()))
}

fn numbers(text: &str) -> Option<Vec<f64>> {
    let number = |text: &str| text.parse().ok().filter(|number: &f64| number.is_finite());
    if text.starts_with('{') {
        fields(text).map(|(_, value)| number(value)).collect()
    } else {
        Some(vec![number(text)?])
    }
}

/// Each GUID under the `Assets` folder that holds the material, or else under its own, with its file.
fn files_by_guid(material: &Path) -> AHashMap<String, PathBuf> {
    let whole = files::absolute(material);
    let levels = whole.ancestors().skip(1).position(|folder| folder.ends_with("Assets")).unwrap_or(0);
    let (mut folders, mut found, mut count) =
        (vec![files::folder(material).join("../".repeat(levels))], AHashMap::new(), 0);
    while let Some(folder) = folders.pop().filter(|_| count < MOST_FILES) {
        for entry in std::fs::read_dir(folder).into_iter().flatten().flatten() {
            let path = files::tidy(&entry.path());
            let (kind, asset) = (files::extension(&path.with_extension("")), path.with_extension(""));
            count += 1;
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                folders.push(path);
            } else if files::extension(&path) == "meta" && !["cs", "mat", "prefab", "fbx", ""].contains(&kind.as_str())
            {
                let text = read(&path).unwrap_or_default();
                found.extend(
                    text.lines()
                        .find_map(|line| line.strip_prefix("guid:"))
                        .map(|guid| (guid.trim().to_owned(), asset)),
                );
            }
        }
    }
    found
}

/// What follows the label of a property in a shader's text, as in `_Gloss ("Gloss", Float) = 1`.
fn property_type(shader: &str, name: &str) -> Option<String> {
    shader.lines().filter_map(|line| line.split("//").next()).find_map(|line| {
        let (before, rest) = line
            .match_indices(name)
            .map(|(at, _)| (&line[..at], &line[at + name.len()..]))
            .find(|(_, rest)| rest.trim_start().starts_with('('))?;
        let kind = rest.trim_start()[1..]
            .trim_start()
            .strip_prefix('"')?
            .split_once('"')?
            .1
            .trim_start_matches([' ', '\t', ',']);
        (!before.ends_with(|c: char| c.is_alphanumeric() || c == '_')).then(|| kind.to_lowercase())
    })
}

/// Whether a shader has this keyword, and no property decides it. One that does follows that property's value.
fn is_free_keyword(shader: &str, keyword: &str) -> bool {
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let words = |line| Vec::from_iter(str::split(line, |c| !is_in_name(c)).filter(|word: &&str| word.len() > 1));
    let decides = |word: &&str| {
        *word == keyword || keyword.strip_prefix(&word.to_uppercase()).is_some_and(|rest| rest.starts_with('_'))
    };
    let mut properties = shader.lines().filter(|line| line.contains("Toggle") || line.contains("KeywordEnum"));
    shader.lines().any(|line| line.contains("#pragma") && words(line).contains(&keyword))
        && !properties.any(|line| words(line).iter().any(decides))
}

/// Each `name: value`, with the list that it stands in. Unity 5's `name: _X` and `second: 1` count as `_X: 1`.
fn entries(text: &str) -> Vec<(&str, &str, &str)> {
    let (mut list, mut named, mut entries) = ("", "", Vec::new());
    for line in text.lines().map(|line| line.trim().trim_start_matches("- ")) {
        let (name, value) = line.split_once(':').map_or((line, ""), |(name, value)| (name, value.trim()));
        match name {
            "m_Texture" | "m_Scale" | "m_Offset" => entries.push((name, named, value)),
            "name" => named = value,
            "first" | "data" | "serializedVersion" => {}
            "second" => entries.push((list, named, value)),
            _ if name.starts_with("m_") || name == "disabledShaderPasses" => {
                list = name;
                entries.push((list, "", value));
            }
            _ => {
                named = name;
                entries.push((list, name, value));
            }
        }
    }
    entries
}

/// Unity imports more kinds of image than ndotl reads, and a project is often shared without some of its files.
fn readable(image: Option<PathBuf>) -> Result<PathBuf, String> {
    match image {
        None => Err("no .meta file has its GUID".into()),
        Some(path) if !Image::EXTENSIONS.contains(&files::extension(&path).as_str()) => {
            Err(format!("ndotl cannot read the format of {}", path.display()))
        }
        Some(path) if !path.is_file() => Err(format!("{} is missing", path.display())),
        Some(path) => Ok(path),
    }
}

/// With the wrap mode and the filter of its import settings, where those are not Unity's defaults.
fn set_image(settings: &mut Settings, property: &str, image: &Path) {
    settings.set_path(&format!("{}{property}", keys::TEXTURES), image);
    for line in read(&image.with_added_extension("meta")).unwrap_or_default().lines() {
        let (member, value) = match line.trim() {
            "wrapU: 1" | "wrapMode: 1" => ("wrap", "clamp"),
            "wrapU: 2" => ("wrap", "mirror"),
            "filterMode: 0" => ("filter", "nearest"),
            _ => continue,
        };
        settings.set(&format!("{}{property}.{member}", keys::SAMPLERS), Value::Text(value.into()));
    }
}

impl UnityMaterial {
    /// With no `shader`, the material's own is sought. Values of properties that the shader lacks are left out.
    pub fn open(path: &Path, shader: Option<&Path>) -> Result<Self> {
        let (text, name) = (read(path)?, path.display());
        ensure!(
            text.starts_with("%YAML"),
            "{name} is not a material in text form: in Unity's editor settings, set Asset Serialization to Force Text"
        );
        let (entries, guids) = (entries(&text), std::cell::LazyCell::new(|| files_by_guid(path)));
        let file = |value: &str| {
            fields(value).find(|(name, _)| *name == "guid").and_then(|(_, guid)| guids.get(guid).cloned())
        };
        let own = || entries.iter().find(|entry| entry.0 == "m_Shader").and_then(|entry| file(entry.2));
        let shader = shader.map(Path::to_owned).or_else(own).filter(|own| files::extension(own) == "shader");
        let shader =
            shader.with_context(|| format!("cannot find the shader of {name}: name a .shader file before it"))?;
        let (source, mut settings) = (read(&shader)?, Settings::default());
        let (mut types, mut warnings) = (AHashMap::new(), Vec::new());
        for (list, property, value) in entries.iter().copied().take(4096) {
            let kind = types.entry(property).or_insert_with(|| {
                property_type(&source, property).filter(|_| !property.is_empty()).unwrap_or_default()
            });
            let is_one_of = |names: &[&str]| names.iter().any(|name| kind.starts_with(name));
            let is_image = is_one_of(&["2d", "cube"]) && !is_one_of(&["2darray", "cubearray"]);
            let key = format!("{}{property}", keys::PARAMS);
            match (list, numbers(value)) {
                ("m_Floats" | "m_Ints", Some(numbers)) if is_one_of(&["float", "range", "int"]) => {
                    settings.set(&key, Value::Numbers(numbers))
                }
                ("m_Colors", Some(numbers)) if is_one_of(&["color", "vector"]) => {
                    settings.set(&key, Value::Numbers(numbers))
                }
                ("m_Scale" | "m_Offset", Some(pair)) if is_image && pair.len() == 2 => {
                    let (key, plain) = (key + "_ST", [1.0, 1.0, 0.0, 0.0]);
                    let mut tiling = settings.get(&key).map_or(plain.into(), |own| own.numbers().to_vec());
                    tiling[if list == "m_Scale" { 0..2 } else { 2..4 }].copy_from_slice(&pair);
                    if tiling != plain {
                        settings.set(&key, Value::Numbers(tiling));
                    }
                }
                // The GUIDs of the images that come with Unity are nearly all zeros.
                ("m_Texture", _) if is_image && value.contains("guid") && !value.contains("0000000000000000") => {
                    match readable(file(value)) {
                        Ok(image) => set_image(&mut settings, property, &image),
                        Err(cause) => warnings.push(
                            Diagnostic::warning(format!(
                                "the image that {name} gives to `{property}` is left out: {cause}"
                            ))
                            .help(format!("give it another with --texture {property}=FILE")),
                        ),
                    }
                }
                ("m_ShaderKeywords" | "m_ValidKeywords", _) => {
                    let keywords = property.split_whitespace().chain(value.split_whitespace());
                    keywords
                        .filter(|own| is_free_keyword(&source, own))
                        .for_each(|own| settings.set(&format!("{}{own}", keys::DEFINES), Value::Text("1".into())));
                }
                _ => {}
            }
        }
        Ok(Self { shader, settings, warnings })
    }
}
