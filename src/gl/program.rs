//! Shader objects and linked programs, with what the driver says is in them.

use std::rc::Rc;

use anyhow::Result;
use glow::HasContext;

use super::handle::{Gl, Owned};
use super::value::{UniformValue, shortest};
use crate::shader::Stage;
use crate::shader::interface::parameters::{CUBE_MAP, SHADOW_MAP, Scalar, Type};

pub struct Shader(Owned<glow::Shader>);

pub struct Program {
    object: Owned<glow::Program>,
    pub shaders: Vec<Rc<Shader>>,
}

/// A uniform that the program reads. An array has one for each element.
#[derive(Clone)]
pub struct Uniform {
    pub name: String,
    pub kind: Type,
    /// What its initialiser gave it.
    pub initial: Vec<f64>,
    location: glow::UniformLocation,
}

impl Shader {
    /// Starts to compile. A driver with threads goes on until the outcome is asked for.
    pub fn new(gl: &Gl, stage: Stage, text: &str) -> Result<Self> {
        let kind = match stage {
            Stage::Vertex => glow::VERTEX_SHADER,
            Stage::Geometry => glow::GEOMETRY_SHADER,
            Stage::Fragment => glow::FRAGMENT_SHADER,
        };
        // SAFETY: the context is current.
        unsafe {
            let object = gl.own(gl.api.create_shader(kind), glow::Context::delete_shader)?;
            gl.api.shader_source(object.id, text);
            gl.api.compile_shader(object.id);
            Ok(Self(object))
        }
    }

    /// Whether it compiled, and the log. The text was ASCII, so the log is too.
    pub fn outcome(&self) -> (bool, String) {
        let Owned { gl, id, .. } = &self.0;
        // SAFETY: the context is current.
        unsafe { (gl.api.get_shader_compile_status(*id), gl.api.get_shader_info_log(*id)) }
    }
}

impl Program {
    /// Starts to link.
    pub fn new(gl: &Gl, shaders: Vec<Rc<Shader>>) -> Result<Self> {
        // SAFETY: the context is current.
        unsafe {
            let object = gl.own(gl.api.create_program(), glow::Context::delete_program)?;
            shaders.iter().for_each(|shader| gl.api.attach_shader(object.id, shader.0.id));
            // A vertex shader alone draws nothing. It is there to have its positions read back.
            if shaders.len() == 1 {
                gl.api.transform_feedback_varyings(object.id, &["gl_Position"], glow::INTERLEAVED_ATTRIBS);
            }
            gl.api.link_program(object.id);
            Ok(Self { object, shaders })
        }
    }

    /// Whether [`Self::outcome`] would return at once. A driver with no threads has done the work by then anyway.
    pub fn is_ready(&self) -> bool {
        let Owned { gl, id, .. } = &self.object;
        // SAFETY: the context is current, and has the extension that this query belongs to.
        !gl.compiles_in_parallel || unsafe { gl.api.get_program_completion_status(*id) }
    }

    /// Whether it linked, and the log.
    pub fn outcome(&self) -> (bool, String) {
        let Owned { gl, id, .. } = &self.object;
        // SAFETY: the context is current.
        unsafe { (gl.api.get_program_link_status(*id), gl.api.get_program_info_log(*id)) }
    }

    /// Must be called before any uniform is set.
    pub fn uniforms(&self) -> Vec<Uniform> {
        let Owned { gl, id, .. } = &self.object;
        let mut uniforms = Vec::new();
        // SAFETY: the context is current. Values are read only for types of at most 16 numbers.
        unsafe {
            for active in (0..gl.api.get_active_uniforms(*id)).filter_map(|index| gl.api.get_active_uniform(*id, index))
            {
                let kind = type_of(active.utype);
                for element in 0..active.size {
                    let name = active
                        .name
                        .strip_suffix("[0]")
                        .map_or(active.name.clone(), |array| format!("{array}[{element}]"));
                    let Some(location) = gl.api.get_uniform_location(*id, &name) else { continue };
                    let (mut floats, mut integers) = ([0.0; 16], [0; 16]);
                    let initial = match kind {
                        Type::Vector(Scalar::Float, _) | Type::Matrix(_) => {
                            gl.api.get_uniform_f32(*id, &location, &mut floats);
                            floats[..kind.count()].iter().copied().map(shortest).collect()
                        }
                        Type::Vector(scalar, count) => {
                            gl.api.get_uniform_i32(*id, &location, &mut integers);
                            integers[..count]
                                .iter()
                                .map(|&x| if scalar == Scalar::Bool { f64::from(x != 0) } else { f64::from(x) })
                                .collect()
                        }
                        _ => Vec::new(),
                    };
                    uniforms.push(Uniform { name, kind, initial, location });
                }
            }
        }
        uniforms
    }

    /// The name and the location of each vertex input that the program reads.
    pub fn inputs(&self) -> Vec<(String, u32)> {
        let Owned { gl, id, .. } = &self.object;
        // SAFETY: the context is current.
        unsafe {
            let active =
                (0..gl.api.get_active_attributes(*id)).filter_map(|index| gl.api.get_active_attribute(*id, index));
            active
                .filter_map(|input| gl.api.get_attrib_location(*id, &input.name).map(|location| (input.name, location)))
                .collect()
        }
    }

    pub fn bind(&self) {
        // SAFETY: the context is current.
        unsafe { self.object.gl.api.use_program(Some(self.object.id)) }
    }

    /// The program must be bound. A sampler takes its unit.
    pub fn set(&self, uniform: &Uniform, value: UniformValue) {
        let (api, at) = (&self.object.gl.api, Some(&uniform.location));
        // SAFETY: the context is current, and each slice has the length that its call reads.
        unsafe {
            match (value.converted(uniform.kind), uniform.kind.count()) {
                (UniformValue::Floats(v), 1) => api.uniform_1_f32(at, v.x),
                (UniformValue::Floats(v), 2) => api.uniform_2_f32(at, v.x, v.y),
                (UniformValue::Floats(v), 3) => api.uniform_3_f32(at, v.x, v.y, v.z),
                (UniformValue::Floats(v), _) => api.uniform_4_f32(at, v.x, v.y, v.z, v.w),
                (UniformValue::Ints(v), 1) => api.uniform_1_i32(at, v.x),
                (UniformValue::Ints(v), 2) => api.uniform_2_i32(at, v.x, v.y),
                (UniformValue::Ints(v), 3) => api.uniform_3_i32(at, v.x, v.y, v.z),
                (UniformValue::Ints(v), _) => api.uniform_4_i32(at, v.x, v.y, v.z, v.w),
                (UniformValue::Uints(v), 1) => api.uniform_1_u32(at, v.x),
                (UniformValue::Uints(v), 2) => api.uniform_2_u32(at, v.x, v.y),
                (UniformValue::Uints(v), 3) => api.uniform_3_u32(at, v.x, v.y, v.z),
                (UniformValue::Uints(v), _) => api.uniform_4_u32(at, v.x, v.y, v.z, v.w),
                (UniformValue::Mat2(m), _) => api.uniform_matrix_2_f32_slice(at, false, m.as_ref()),
                (UniformValue::Mat3(m), _) => api.uniform_matrix_3_f32_slice(at, false, m.as_ref()),
                (UniformValue::Mat4(m), _) => api.uniform_matrix_4_f32_slice(at, false, m.as_ref()),
            }
        }
    }
}

fn type_of(code: u32) -> Type {
    use glow::*;
    let vectors = [
        (Scalar::Float, [FLOAT, FLOAT_VEC2, FLOAT_VEC3, FLOAT_VEC4]),
        (Scalar::Int, [INT, INT_VEC2, INT_VEC3, INT_VEC4]),
        (Scalar::Uint, [UNSIGNED_INT, UNSIGNED_INT_VEC2, UNSIGNED_INT_VEC3, UNSIGNED_INT_VEC4]),
        (Scalar::Bool, [BOOL, BOOL_VEC2, BOOL_VEC3, BOOL_VEC4]),
    ];
    let vector = vectors
        .iter()
        .find_map(|(scalar, codes)| Some(Type::Vector(*scalar, codes.iter().position(|&own| own == code)? + 1)));
    vector.unwrap_or(match code {
        FLOAT_MAT2 => Type::Matrix(2),
        FLOAT_MAT3 => Type::Matrix(3),
        FLOAT_MAT4 => Type::Matrix(4),
        SAMPLER_2D => Type::Sampler2D,
        SAMPLER_CUBE | SAMPLER_CUBE_MAP_ARRAY => CUBE_MAP,
        SAMPLER_2D_SHADOW => SHADOW_MAP,
        SAMPLER_1D_SHADOW | SAMPLER_CUBE_SHADOW | SAMPLER_2D_ARRAY_SHADOW | SAMPLER_2D_RECT_SHADOW => {
            Type::OtherSampler("shadow map of this kind")
        }
        SAMPLER_1D
        | SAMPLER_3D
        | SAMPLER_2D_RECT
        | SAMPLER_1D_ARRAY..=UNSIGNED_INT_SAMPLER_BUFFER
        | SAMPLER_2D_MULTISAMPLE => Type::OtherSampler("texture of this kind"),
        _ => Type::Other,
    })
}
