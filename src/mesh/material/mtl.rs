//! Reads an MTL file, tidied for tobj.
//!
//! tobj gets only the statements that are used, so that a slip in any other does no harm. In place of a name it gets
//! the number of the statement: that leads back to the name's bytes, in whatever encoding, and to its line.

use std::fmt::Write;
use std::io::{self, Read};
use std::path::Path;

use glam::{DVec3, Vec3};

use super::options::MapStatement;
use super::warnings::Warnings;
use crate::diagnostic::Diagnostic;
use crate::files;
use crate::mesh::number;
use crate::mesh::text::{Statement, Statements};

const MOST_BYTES: u64 = 64 << 20;

pub struct Definition {
    pub name: Vec<u8>,
    pub diffuse: Vec3,
    pub albedo_map: Option<MapStatement>,
    /// What may be a normal map, likeliest first.
    pub normal_maps: Vec<MapStatement>,
}

impl Definition {
    pub fn maps(&self) -> impl Iterator<Item = &MapStatement> {
        self.albedo_map.iter().chain(&self.normal_maps)
    }
}

pub fn read(path: &Path, warnings: &mut Warnings) -> io::Result<Vec<Definition>> {
    let mut bytes = Vec::new();
    files::decoded(files::open(path, MOST_BYTES)?).read_to_end(&mut bytes)?;
    let (mut statements, mut tidied) = (Vec::new(), String::new());
    for statement in Statements::new(&bytes) {
        let (keyword, rest) = statement.split();
        let keyword = match &keyword.to_ascii_lowercase()[..] {
            b"newmtl" => "newmtl",
            _ if rest.is_empty() => continue,
            b"map_kd" => "map_Kd",
            b"bump" | b"map_bump" => "bump",
            b"norm" | b"map_norm" | b"map_normal" | b"map_kn" => "norm",
            b"kd" => {
                match tidy_color(rest) {
                    Some(color) => writeln!(tidied, "Kd {color}").map_err(io::Error::other)?,
                    None => warnings.push(
                        Diagnostic::warning("this colour is left out: it is not one number or three")
                            .at(statement.place(path)),
                    ),
                }
                continue;
            }
            _ => continue,
        };
        writeln!(tidied, "{keyword} {}", statements.len()).map_err(io::Error::other)?;
        statements.push(statement);
    }
    let (materials, _) = tobj::load_mtl_buf(&mut tidied.as_bytes()).map_err(io::Error::other)?;
    Ok(materials.iter().filter_map(|material| define(material, &statements, path)).collect())
}

fn tidy_color(text: &[u8]) -> Option<String> {
    let numbers = number::respell_all(text, 3).ok()?;
    let channels = match &numbers[..] {
        [grey] => [grey; 3],
        [r, g, b, ..] => [r, g, b],
        _ => return None,
    };
    let is_finite = channels.iter().all(|channel| number::parse(channel.as_bytes()).is_some());
    is_finite.then(|| channels.map(String::as_str).join(" "))
}

fn define(material: &tobj::Material, statements: &[Statement], path: &Path) -> Option<Definition> {
    let statement = |number: &String| statements.get(number.parse::<usize>().ok()?);
    let map = |number: Option<&String>| MapStatement::parse(statement(number?)?, path);
    let albedo_map = map(material.diffuse_texture.as_ref());
    let diffuse = match material.diffuse.map_or(DVec3::ONE, DVec3::from).as_vec3().max(Vec3::ZERO) {
        // Maya writes black where a texture gives the colour.
        Vec3::ZERO if albedo_map.is_some() => Vec3::ONE,
        bytes if bytes.max_element() > 2.0 && bytes == bytes.round() => bytes / 255.0,
        color => color,
    };
    let normal_maps = [material.unknown_param.get("norm"), material.normal_texture.as_ref()];
    Some(Definition {
        name: statement(&material.name)?.split().1.to_vec(),
        diffuse,
        albedo_map,
        normal_maps: normal_maps.into_iter().filter_map(map).collect(),
    })
}
