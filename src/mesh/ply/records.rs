//! Reads one vertex, face or other element of a PLY file into slots, by the names of its properties.

use anyhow::{Result, ensure};
use glam::DVec3;
use ply_rs_bw::ply::{ElementDef, PropertyDef, PropertyType};

use super::values::{ScalarType, Values};

/// The names of the scalars that are read, in the order of a record's slots.
const SCALARS: [&[&str]; 12] = [
    &["x"],
    &["y"],
    &["z"],
    &["nx", "normal_x"],
    &["ny", "normal_y"],
    &["nz", "normal_z"],
    &["red", "r", "diffuse_red"],
    &["green", "g", "diffuse_green"],
    &["blue", "b", "diffuse_blue"],
    &["s", "u", "texture_u", "texture_s"],
    &["t", "v", "texture_v", "texture_t"],
    &["texnumber"],
];
pub const NORMAL_SLOT: usize = 3;
pub const COLOR_SLOT: usize = 6;
pub const UV_SLOT: usize = 9;
pub const TEXTURE_SLOT: usize = 11;

/// What becomes of a property's values.
#[derive(Clone, Copy)]
enum Property {
    /// One that is not read goes to a spare slot.
    Scalar(ScalarType, usize),
    /// The types of its length and its items, and which of a record's lists it is.
    List(ScalarType, ScalarType, usize),
}

#[derive(Default)]
pub struct Record {
    pub slots: [f64; SCALARS.len() + 1],
    /// The corners' vertices, their UVs, and any other.
    pub lists: [Vec<f64>; 3],
}

pub struct Layout(Vec<Property>);

impl Layout {
    pub fn new(element: &ElementDef) -> Self {
        let property = |(name, own): (&String, &PropertyDef)| match (&own.data_type, name.to_lowercase()) {
            (PropertyType::Scalar(kind), name) => Property::Scalar(
                kind.into(),
                SCALARS.iter().position(|own| own.contains(&&*name)).unwrap_or(SCALARS.len()),
            ),
            (PropertyType::List(length, item), name) => {
                let list = ["vertex_ind", "texcoord"].iter().position(|start| name.starts_with(start));
                Property::List(length.into(), item.into(), list.unwrap_or(2))
            }
        };
        Self(element.properties.iter().map(property).collect())
    }

    /// The type of a slot, if the element has it.
    pub fn kind(&self, slot: usize) -> Option<ScalarType> {
        self.0
            .iter()
            .find_map(|own| if let Property::Scalar(kind, at) = *own { (at == slot).then_some(kind) } else { None })
    }

    /// The value of a full colour. Those of floats are scaled once all are known.
    pub fn white(&self) -> Option<f32> {
        self.kind(COLOR_SLOT).map(|kind| match kind {
            ScalarType::Float | ScalarType::Double | ScalarType::Short | ScalarType::UShort => 1.0,
            _ => 255.0,
        })
    }

    #[inline(always)]
    pub fn read(&self, values: &mut impl Values, record: &mut Record) -> Result<()> {
        values.start_record()?;
        for &property in &self.0 {
            match property {
                Property::Scalar(kind, slot) => record.slots[slot] = values.next(kind)?,
                Property::List(length, item, list) => {
                    let (length, list) = (values.next(length)?, &mut record.lists[list]);
                    ensure!(length >= 0.0, "a list has a length of {length}");
                    list.clear();
                    for _ in 0..length as u32 {
                        list.push(values.next(item)?);
                    }
                }
            }
        }
        Ok(())
    }
}

impl Record {
    pub fn vector(&self, slot: usize) -> DVec3 {
        DVec3::from_slice(&self.slots[slot..])
    }
}
