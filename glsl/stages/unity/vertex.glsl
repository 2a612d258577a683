// What a Unity shader's vertex stage starts with. Unity is left-handed, so the mesh is mirrored in Z.
#include "scene.glsl"

in vec3 ndotl_a_position, ndotl_a_normal;
in vec2 ndotl_a_uv;
in vec4 ndotl_a_color, ndotl_a_tangent;

// Where the shader has put the surface. The shadow macros need no member of the shader's own for it.
out vec3 ndotl_position;
#ifdef NDOTL_SHADOWS
out vec4 ndotl_plane;
#endif
#ifdef NDOTL_READS_WATCHES
out mat4 ndotl_corner_watched;
flat out vec4 ndotl_corner_watch_types;
#endif

vec4 ndotl_vertex_position() { return vec4(ndotl_a_position.xy, -ndotl_a_position.z, 1.0); }
vec4 ndotl_vertex_normal() { return vec4(ndotl_a_normal.xy, -ndotl_a_normal.z, 1.0); }
vec4 ndotl_vertex_tangent() { return vec4(ndotl_a_tangent.xy, -ndotl_a_tangent.zw); }
vec4 ndotl_vertex_texcoord() { return vec4(ndotl_a_uv, 0.0, 1.0); }
vec4 ndotl_vertex_color() { return ndotl_a_color; }

vec3 ndotl_surface_position() { return (ndotl_model * vec4(ndotl_a_position, 1.0)).xyz; }

// Shadows are traced for fragments only.
float ndotl_open_share(vec3 towards, float reach, float height, int rays) { return 1.0; }
float ndotl_shadow(int light) { return 1.0; }

void ndotl_emit(vec4 clip) {
    gl_Position = clip;
#ifdef NDOTL_READS_WATCHES
    ndotl_corner_watched = ndotl_watched;
    ndotl_corner_watch_types = ndotl_watch_types;
#endif
    ndotl_position = (ndotl_view_to_world * vec4((ndotl_inverse_projection() * clip).xyz, 1.0)).xyz;
#ifdef NDOTL_SHADOWS
    vec3 normal = normalize(ndotl_normal_matrix * ndotl_a_normal);
    ndotl_plane = vec4(normal, dot(ndotl_position - ndotl_model[3].xyz, normal));
#endif
}
