//! Reads an MTL file, tidied for tobj.
//!
//! tobj gets only the statements that are used, so that a slip in any other does no harm. In place of a name it gets
//! the number of the statement: that leads back to the name's bytes, in whatever encoding, and to its line.

use std::fmt::Write;
use std::io::{self, Read};
use std::path::Path;

use glam::Vec3;

use super::appearance::{AlphaMode, Material};
use super::channel::Channel;
use super::definition::Definition;
use super::options::MapStatement;
use super::warnings::Warnings;
use crate::diagnostic::Diagnostic;
use crate::files;
use crate::mesh::image::{Reading, roughness_of_exponent};
use crate::mesh::number;
use crate::mesh::text::{self, Statement, Statements};

const MOST_BYTES: u64 = 64 << 20;

/// Each material's name, and what it is.
pub fn read(path: &Path, warnings: &mut Warnings) -> io::Result<Vec<(Vec<u8>, Definition)>> {
    let mut bytes = Vec::new();
    files::decoded(files::open(path, MOST_BYTES)?).read_to_end(&mut bytes)?;
    let (mut statements, mut tidied) = (Vec::new(), String::new());
    for statement in Statements::new(&bytes) {
        let (keyword, rest) = statement.split();
        let keyword = match &keyword.to_ascii_lowercase()[..] {
            b"newmtl" => "newmtl",
            _ if rest.is_empty() => continue,
            b"map_kd" => "map_Kd",
            b"map_ks" => "map_Ks",
            b"map_ns" => "map_Ns",
            b"map_d" => "map_d",
            b"map_ke" => "map_Ke",
            b"map_pr" => "map_Pr",
            b"map_pm" => "map_Pm",
            b"map_ao" => "map_ao",
            b"refl" | b"map_refl" => "refl",
            b"bump" | b"map_bump" => "bump",
            b"norm" | b"map_norm" | b"map_normal" | b"map_kn" => "norm",
            other => {
                let known = ["Kd", "Ks", "Ke", "Ns", "Pr", "Pm", "d", "Tr"];
                let Some(keyword) = known.iter().find(|own| own.as_bytes().eq_ignore_ascii_case(other)) else {
                    continue;
                };
                let is_color = keyword.starts_with('K');
                match tidy_numbers(rest, if is_color { 3 } else { 1 }) {
                    Some(numbers) => writeln!(tidied, "{keyword} {numbers}").map_err(io::Error::other)?,
                    None if *keyword == "Kd" => warnings.push(
                        Diagnostic::warning("this colour is left out: it is not one number or three")
                            .at(statement.place(path)),
                    ),
                    None => {}
                }
                continue;
            }
        };
        writeln!(tidied, "{keyword} {}", statements.len()).map_err(io::Error::other)?;
        statements.push(statement);
    }
    let (materials, _) = tobj::load_mtl_buf(&mut tidied.as_bytes()).map_err(io::Error::other)?;
    let file = File { statements, path, is_from_blender: bytes.starts_with(b"# Blender") };
    Ok(materials.iter().filter_map(|material| file.define(material)).collect())
}

/// `count` finite numbers. One stands for three.
fn tidy_numbers(text: &[u8], count: usize) -> Option<String> {
    let numbers = number::respell_all(text, count).ok()?;
    let channels = match &numbers[..] {
        [grey] => [grey; 3],
        [r, g, b, ..] => [r, g, b],
        _ => return None,
    };
    let is_finite = channels.iter().all(|channel| number::parse(channel.as_bytes()).is_some());
    is_finite.then(|| channels.map(String::as_str)[..count].join(" "))
}

struct File<'a> {
    statements: Vec<Statement<'a>>,
    path: &'a Path,
    /// Blender has its own formula for `Ns`, and puts roughness maps in `map_Ns` and metalness maps in `map_refl`.
    is_from_blender: bool,
}

impl File<'_> {
    fn statement(&self, number: &str) -> Option<&Statement<'_>> {
        self.statements.get(number.parse::<usize>().ok()?)
    }

    fn define(&self, read: &tobj::Material) -> Option<(Vec<u8>, Definition)> {
        let name = self.statement(&read.name)?.split().1.to_vec();
        let other = |keyword: &str| read.unknown_param.get(keyword);
        let statement = |number: Option<&String>| MapStatement::parse(self.statement(number?)?, self.path);
        let number = |keyword| other(keyword)?.parse::<f32>().ok();
        let vector = |numbers: [f64; 3]| Vec3::from_array(numbers.map(|x| x as f32)).max(Vec3::ZERO);
        let color = |numbers| match vector(numbers) {
            bytes if bytes.max_element() > 2.0 && bytes == bytes.round() => bytes / 255.0,
            color => color,
        };
        let share = |x: f32| Vec3::splat(x.clamp(0.0, 1.0));

        let shininess = read.shininess.map(|exponent| exponent.max(0.0) as f32);
        let of_shininess = shininess.map(|exponent| match self.is_from_blender {
            true => 1.0 - (exponent / 1000.0).sqrt(),
            false => roughness_of_exponent(exponent),
        });
        // Exporters disagree about which way `d` and `Tr` run, and nobody means a material that cannot be seen.
        let opacity = read.dissolve.map(|d| d as f32).or(number("Tr").map(|tr| 1.0 - tr)).filter(|d| *d > 0.0);
        let metal_map = other("map_Pm").or(other("refl").filter(|_| self.is_from_blender));
        let rows = [
            (Channel::Albedo, read.diffuse.map(color), read.diffuse_texture.as_ref()),
            (Channel::Specular, read.specular.map(color), read.specular_texture.as_ref()),
            (Channel::Emission, read.emissive.map(vector), other("map_Ke")),
            (Channel::Roughness, number("Pr").map(share), other("map_Pr")),
            (Channel::Metallic, number("Pm").map(share), metal_map),
            (Channel::Occlusion, None, other("map_ao")),
            (Channel::Alpha, opacity.map(share), read.dissolve_texture.as_ref()),
        ];
        let mut material = Material { name: text::shown(&name), shininess, ..Material::default() };
        for (channel, factor, map) in rows {
            let map = statement(map).map(|own| own.map(Reading::of(channel)));
            let factor = match &map {
                // Maya and others write 0 where a texture gives the value.
                Some(_) => factor.filter(|factor| *factor != Vec3::ZERO).unwrap_or(Vec3::ONE),
                None => factor.unwrap_or(material.factor(channel)),
            };
            material.set(channel, factor, map);
        }
        if material.map(Channel::Roughness).is_none() {
            let gloss = Reading::Gloss(shininess.filter(|exponent| *exponent > 1.0).map_or(1000, |own| own as u32));
            let reading = if self.is_from_blender { Reading::of(Channel::Roughness) } else { gloss };
            match (statement(read.shininess_texture.as_ref()), number("Pr"), of_shininess) {
                (Some(map), None, _) => material.set(Channel::Roughness, Vec3::ONE, Some(map.map(reading))),
                (None, None, Some(roughness)) => material.set(Channel::Roughness, share(roughness), None),
                _ => {}
            }
        }
        if material.map(Channel::Alpha).is_some() {
            // The map alone decides what is cut out, so that a low `d` leaves the rest.
            material.alpha_mode = AlphaMode::Mask(0.5 * material.factor(Channel::Alpha).x);
        }

        let bumps = [other("norm"), read.normal_texture.as_ref()].into_iter().filter_map(statement);
        let is_physical = ["Pr", "Pm", "map_Pr"].iter().any(|keyword| other(keyword).is_some()) || metal_map.is_some();
        let bump_maps = bumps.map(|own| (own.strength, own.map(Reading::Whole))).collect();
        Some((name, Definition { material, bump_maps, is_physical }))
    }
}
