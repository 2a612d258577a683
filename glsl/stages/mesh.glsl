#include "common.glsl"
#include "alpha-vertex.glsl"

#ifdef NDOTL_THREE
#include "three/mesh.glsl"
#else
layout(location = 0) in vec3 ndotl_a_position;
layout(location = 1) in vec3 ndotl_a_normal;
layout(location = 2) in vec2 ndotl_a_uv;
#ifdef NDOTL_EXPORT
#ifdef MODEL_VERTEX_COLOR  // Define it for a mesh that has vertex colours
layout(location = 3) in vec4 ndotl_a_color;
#else
const vec4 ndotl_a_color = vec4(1.0);
#endif
#else
layout(location = 3) in vec4 ndotl_a_color;
#endif
#ifdef NDOTL_TANGENTS
layout(location = 4) in vec4 ndotl_a_tangent;  // w is the frame's handedness
#endif
#ifdef NDOTL_TURNS_MAPS
layout(location = 5) in vec2 ndotl_a_texcoord1;
#endif

uniform mat4 ndotl_model;
uniform mat4 ndotl_model_to_clip;
#endif
#ifdef NDOTL_TURNS_MAPS
#define ndotl_vertex_alpha_point ndotl_alpha_at(ndotl_a_uv, ndotl_a_texcoord1, ndotl_a_color.a)
#else
#define ndotl_vertex_alpha_point ndotl_alpha_at(ndotl_a_uv, ndotl_a_uv, ndotl_a_color.a)
#endif
#ifdef NDOTL_EXPORT
#define ndotl_normal_matrix transpose(inverse(mat3(ndotl_model)))
#define ndotl_handedness sign(determinant(mat3(ndotl_model)))
#else
uniform mat3 ndotl_normal_matrix;  // The inverse transpose of the model matrix
uniform float ndotl_handedness;    // -1 if the model matrix mirrors
#endif

// The mesh's vertex, in world space.
vec3 ndotl_world_position() {
    return (ndotl_model * vec4(ndotl_a_position, 1.0)).xyz;
}

vec3 ndotl_world_normal() {
    return normalize(ndotl_normal_matrix * ndotl_a_normal);
}

vec4 ndotl_world_tangent() {
#ifdef NDOTL_TANGENTS
    return vec4(normalize(mat3(ndotl_model) * ndotl_a_tangent.xyz), ndotl_a_tangent.w * ndotl_handedness);
#else
    return vec4(0.0);
#endif
}

vec4 ndotl_clip_position() {
    return ndotl_place(ndotl_model_to_clip * vec4(ndotl_a_position, 1.0));
}
