//! Typed views of a glTF file's bytes: interleaved, quantised or sparse. All bounds are checked when one is made.

use anyhow::{Result, bail, ensure};
use gltf::json::accessor::{ComponentType, GenericComponentType, IndexComponentType};
use gltf::json::validation::Checked;

use super::buffers::Buffers;
use super::document::item;

/// Elements at even steps.
#[derive(Clone, Copy)]
struct Array<'a> {
    bytes: &'a [u8],
    stride: usize,
    component: ComponentType,
}

#[derive(Clone, Copy)]
pub struct Accessor<'a> {
    pub count: usize,
    /// The components of an element.
    pub width: usize,
    /// `None` is all zeros.
    dense: Option<Array<'a>>,
    /// How many elements are replaced, their rising indices, and their values.
    sparse: Option<(usize, Array<'a>, Array<'a>)>,
    /// What divides the integers of a normalised accessor.
    unit: Option<f64>,
}

impl Array<'_> {
    /// Components past `width` are 1, as the alpha of a colour of three is.
    #[inline(always)]
    fn get<const N: usize>(&self, index: usize, width: usize) -> [f64; N] {
        #[inline(always)]
        fn each<const N: usize, const SIZE: usize>(
            bytes: &[u8],
            width: usize,
            read: fn([u8; SIZE]) -> f64,
        ) -> [f64; N] {
            let components = bytes.as_chunks().0;
            std::array::from_fn(|at| if at < width { read(components[at]) } else { 1.0 })
        }
        let bytes = &self.bytes[index * self.stride..];
        match self.component {
            ComponentType::F32 => each(bytes, width, |own| f32::from_le_bytes(own).into()),
            ComponentType::U32 => each(bytes, width, |own| u32::from_le_bytes(own).into()),
            ComponentType::U16 => each(bytes, width, |own| u16::from_le_bytes(own).into()),
            ComponentType::I16 => each(bytes, width, |own| i16::from_le_bytes(own).into()),
            ComponentType::U8 => each(bytes, width, |own| u8::from_le_bytes(own).into()),
            ComponentType::I8 => each(bytes, width, |own| i8::from_le_bytes(own).into()),
        }
    }
}

impl<'a> Accessor<'a> {
    /// Its elements must have `least_width` components or more.
    pub fn new(buffers: &'a Buffers, index: usize, least_width: usize) -> Result<Self> {
        let json = item(&buffers.document.accessors, index, "accessor")?;
        let (Checked::Valid(GenericComponentType(component)), Checked::Valid(kind)) = (json.component_type, json.type_)
        else {
            bail!("accessor {index} is of no type that glTF has");
        };
        let width = kind.multiplicity();
        ensure!(
            width >= least_width,
            "accessor {index} has {width} numbers in an element, where {least_width} are needed"
        );
        let array = |view: usize, offset: u64, count: u64, component: ComponentType, width: usize| {
            let ((bytes, stride), size) = (buffers.view(view)?, component.size() * width);
            let stride = stride.unwrap_or(size);
            let span =
                count.checked_sub(1).map_or(0, |steps| steps.saturating_mul(stride as u64).saturating_add(size as u64));
            let held = bytes.len();
            ensure!(
                offset.saturating_add(span) <= held as u64,
                "accessor {index} states {count} elements, which is more than the {held} bytes of buffer view {view} hold"
            );
            Ok(Array { bytes: &bytes[offset as usize..], stride, component })
        };
        let (count, offset) = (json.count.0, json.byte_offset.unwrap_or_default().0);
        let dense = json.buffer_view.map(|view| array(view.value(), offset, count, component, width)).transpose()?;
        let sparse = json.sparse.as_ref().map(|own| {
            let (indices, values, replaced) = (&own.indices, &own.values, own.count.0);
            let Checked::Valid(IndexComponentType(kind)) = indices.component_type else {
                bail!("the sparse indices of accessor {index} are of no type that glTF has");
            };
            let indices = array(indices.buffer_view.value(), indices.byte_offset.0, replaced, kind, 1)?;
            let last = replaced.checked_sub(1).map(|last| indices.get::<1>(last as usize, 1)[0]);
            if let Some(last) = last.filter(|&last| last >= count as f64) {
                bail!("accessor {index} replaces element {last}, but has only {count}");
            }
            Ok((
                replaced as usize,
                indices,
                array(values.buffer_view.value(), values.byte_offset.0, replaced, component, width)?,
            ))
        });
        let sparse = sparse.transpose()?;
        // Zeros take no bytes, so nothing else bounds their number.
        ensure!(
            count <= buffers.bytes_read.get(),
            "accessor {index} states {count} elements, which is more than the file holds"
        );
        let unit = match component {
            ComponentType::I8 => Some(127.0),
            ComponentType::U8 => Some(255.0),
            ComponentType::I16 => Some(32_767.0),
            ComponentType::U16 => Some(65_535.0),
            _ => None,
        };
        Ok(Self { count: count as usize, width, dense, sparse, unit: unit.filter(|_| json.normalized) })
    }

    /// `index` must be less than the count.
    #[inline(always)]
    pub fn get<const N: usize>(&self, index: usize) -> [f64; N] {
        let replaced = self.sparse.and_then(|(count, indices, values)| Some((values, find(indices, count, index)?)));
        let numbers = replaced
            .or(self.dense.map(|dense| (dense, index)))
            .map_or([0.0; N], |(array, at)| array.get(at, self.width));
        let normalised =
            |unit: f64| std::array::from_fn(|at| if at < self.width { (numbers[at] / unit).max(-1.0) } else { 1.0 });
        self.unit.map_or(numbers, normalised)
    }

    /// Appends all elements, as indices.
    pub fn append_indices(&self, indices: &mut Vec<u32>) {
        match self.dense.filter(|own| self.sparse.is_none() && own.stride == own.component.size()) {
            Some(Array { bytes, component: ComponentType::U32, .. }) => {
                indices.extend(bytes.as_chunks().0[..self.count].iter().map(|&own| u32::from_le_bytes(own)));
            }
            Some(Array { bytes, component: ComponentType::U16, .. }) => {
                indices.extend(bytes.as_chunks().0[..self.count].iter().map(|&own| u32::from(u16::from_le_bytes(own))));
            }
            _ => indices.extend((0..self.count).map(|at| self.get::<1>(at)[0] as i64 as u32)),
        }
    }
}

/// Where `wanted` is among the first `count` of some rising indices.
fn find(indices: Array, count: usize, wanted: usize) -> Option<usize> {
    let (mut low, mut high) = (0, count);
    while low < high {
        let middle = low.midpoint(high);
        match (indices.get::<1>(middle, 1)[0] as usize).cmp(&wanted) {
            std::cmp::Ordering::Less => low = middle + 1,
            std::cmp::Ordering::Equal => return Some(middle),
            std::cmp::Ordering::Greater => high = middle,
        }
    }
    None
}
