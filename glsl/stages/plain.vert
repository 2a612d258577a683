// The vertex stage of a fragment shader that comes without one. Everything is in world space.
#include "mesh.glsl"

uniform float ndotl_has_uvs;

out vec4 v_position;
out vec3 v_normal;
out vec2 v_texcoord;
out vec4 v_color;
out vec4 v_tangent;
out mat3 v_tangentToWorld;
#ifdef NDOTL_PASSES_ALPHA
out vec3 ndotl_alpha_point;
#endif
#ifdef NDOTL_LIGHT_COORD
uniform mat4 ndotl_light_matrix;
out vec4 v_lightCoord;
#endif

void main() {
    v_position = vec4(ndotl_world_position(), 1.0);
    v_normal = ndotl_world_normal();
    v_texcoord = ndotl_has_uvs > 0.0 ? ndotl_a_uv : ndotl_a_position.xy * 0.5 + 0.5;
    v_color = ndotl_a_color;
    v_tangent = ndotl_world_tangent();
    v_tangentToWorld = mat3(v_tangent.xyz, cross(v_normal, v_tangent.xyz) * v_tangent.w, v_normal);
#ifdef NDOTL_PASSES_ALPHA
    ndotl_alpha_point = ndotl_vertex_alpha_point;
#endif
#ifdef NDOTL_LIGHT_COORD
    v_lightCoord = ndotl_light_matrix * v_position;
#endif
    gl_Position = ndotl_clip_position();
}
