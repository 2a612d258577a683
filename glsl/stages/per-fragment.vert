// Lighting per fragment: this stage only passes the surface on.
#include "mesh.glsl"

out vec3 ndotl_position;
centroid out vec3 ndotl_normal;
out vec3 ndotl_vertex_color;
out vec4 ndotl_tangent;
out vec2 ndotl_uv;
#ifdef NDOTL_TURNS_MAPS
out vec2 ndotl_second_uv;
#endif
#ifdef NDOTL_PASSES_ALPHA
out vec3 ndotl_alpha_point;
#endif
#ifdef NDOTL_TRACED
out float ndotl_plane;  // How far the plane that touches the surface is from the mesh's origin
#endif

void main() {
    ndotl_position = ndotl_world_position();
    ndotl_normal = ndotl_world_normal();
    ndotl_vertex_color = ndotl_a_color.rgb;
    ndotl_tangent = ndotl_world_tangent();
    ndotl_uv = ndotl_a_uv;
#ifdef NDOTL_TURNS_MAPS
    ndotl_second_uv = ndotl_a_texcoord1;
#endif
#ifdef NDOTL_PASSES_ALPHA
    ndotl_alpha_point = ndotl_vertex_alpha_point;
#endif
#ifdef NDOTL_TRACED
    ndotl_plane = dot(ndotl_position - ndotl_model[3].xyz, ndotl_normal);
#endif
    gl_Position = ndotl_clip_position();
}
