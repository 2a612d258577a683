//! Writes glTF files, for the tests and the benchmarks.

use std::io::Cursor;

use base64::Engine;
use image::{ImageFormat, RgbaImage};
use serde_json::{Value, json};

pub const BYTE: u32 = 5120;
pub const UNSIGNED_BYTE: u32 = 5121;
pub const SHORT: u32 = 5122;
pub const UNSIGNED_SHORT: u32 = 5123;
pub const UNSIGNED_INT: u32 = 5125;
pub const FLOAT: u32 = 5126;

/// The square from -1 to 1 that faces the camera, anticlockwise from its bottom left.
pub const CORNERS: [[f32; 3]; 4] = [[-1.0, -1.0, 0.0], [1.0, -1.0, 0.0], [1.0, 1.0, 0.0], [-1.0, 1.0, 0.0]];

#[derive(Clone)]
pub struct Gltf {
    pub json: Value,
    pub bytes: Vec<u8>,
}

pub fn encoded(image: &RgbaImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

impl Gltf {
    pub fn new() -> Self {
        Self { json: json!({ "asset": { "version": "2.0" }, "scenes": [{ "nodes": [] }] }), bytes: Vec::new() }
    }

    /// One square, which an image covers upright.
    pub fn square(material: Value) -> Self {
        let mut file = Self::new();
        file.add_square(material, json!({}));
        file
    }

    /// Adds to one of the root's lists, and returns the index.
    pub fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self.json.as_object_mut().unwrap().entry(list).or_insert(json!([])).as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let start = self.bytes.len();
        self.bytes.extend(bytes);
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        self.push("bufferViews", json!({ "buffer": 0, "byteOffset": start, "byteLength": bytes.len() }))
    }

    pub fn accessor<T: bytemuck::Pod, const N: usize>(&mut self, component: u32, rows: &[[T; N]]) -> usize {
        let (view, kind) = (
            self.view(bytemuck::cast_slice(rows.as_flattened())),
            ["SCALAR", "VEC2", "VEC3", "VEC4", "MAT4"][N.min(5) - 1],
        );
        self.push(
            "accessors",
            json!({ "bufferView": view, "componentType": component, "type": kind, "count": rows.len() }),
        )
    }

    pub fn floats<const N: usize>(&mut self, rows: &[[f32; N]]) -> usize {
        self.accessor(FLOAT, rows)
    }

    pub fn indices(&mut self, indices: &[u32]) -> usize {
        self.accessor(UNSIGNED_INT, indices.as_chunks::<1>().0)
    }

    /// From the bytes of an image file.
    pub fn texture(&mut self, file: &[u8]) -> usize {
        let view = self.view(file);
        let image = self.push("images", json!({ "bufferView": view, "mimeType": "image/png" }));
        self.push("textures", json!({ "source": image }))
    }

    /// Adds a node to the scene.
    pub fn root(&mut self, node: Value) -> usize {
        let index = self.push("nodes", node);
        self.json["scenes"][0]["nodes"].as_array_mut().unwrap().push(index.into());
        index
    }

    /// Adds a mesh of one primitive, and `node` with that mesh.
    pub fn add(&mut self, primitive: Value, mut node: Value) -> usize {
        node["mesh"] = self.push("meshes", json!({ "primitives": [primitive] })).into();
        self.root(node)
    }

    pub fn add_square(&mut self, material: Value, node: Value) -> usize {
        let attributes = json!({
            "POSITION": self.floats(&CORNERS),
            "NORMAL": self.floats(&[[0.0, 0.0, 1.0]; 4]),
            "TEXCOORD_0": self.floats(&[[0.0, 1.0], [1.0, 1.0], [1.0, 0.0], [0.0, 0.0]]),
        });
        let (indices, material) = (self.indices(&[0, 1, 2, 0, 2, 3]), self.push("materials", material));
        self.add(json!({ "attributes": attributes, "indices": indices, "material": material }), node)
    }

    /// The first primitive.
    pub fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    /// The JSON, whose buffer is at `uri`.
    pub fn text(&self, uri: Option<&str>) -> String {
        let mut json = self.json.clone();
        json["buffers"] = json!([{ "byteLength": self.bytes.len() }]);
        uri.inspect(|uri| json["buffers"][0]["uri"] = (*uri).into());
        json.to_string()
    }

    pub fn with_data_uri(&self) -> String {
        let data = base64::engine::general_purpose::STANDARD.encode(&self.bytes);
        self.text(Some(&format!("data:application/octet-stream;base64,{data}")))
    }

    pub fn glb(&self) -> Vec<u8> {
        let mut text = self.text(None).into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let number = |x: usize| (x as u32).to_le_bytes();
        let head = [*b"glTF", number(2), number(28 + text.len() + self.bytes.len()), number(text.len()), *b"JSON"];
        [head.as_flattened(), &text, &number(self.bytes.len()), b"BIN\0", &self.bytes].concat()
    }
}
