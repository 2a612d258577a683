// Lighting per face: this stage passes each corner to per-face.geom.
#include "mesh.glsl"

out vec3 ndotl_corner_local, ndotl_corner_position, ndotl_corner_color;
out vec4 ndotl_corner_tangent;
out vec2 ndotl_corner_uv;
#ifdef NDOTL_TURNS_MAPS
out vec2 ndotl_corner_second_uv;
#endif
#ifdef NDOTL_PASSES_ALPHA
out vec3 ndotl_corner_alpha_point;
#endif

void main() {
    ndotl_corner_local = ndotl_a_position;
    ndotl_corner_position = ndotl_world_position();
    ndotl_corner_color = ndotl_a_color.rgb;
    ndotl_corner_tangent = ndotl_world_tangent();
    ndotl_corner_uv = ndotl_a_uv;
#ifdef NDOTL_TURNS_MAPS
    ndotl_corner_second_uv = ndotl_a_texcoord1;
#endif
#ifdef NDOTL_PASSES_ALPHA
    ndotl_corner_alpha_point = ndotl_vertex_alpha_point;
#endif
    gl_Position = ndotl_clip_position();
}
