// Lighting per vertex: the model runs here, once for each corner.
#include "mesh.glsl"
#include "lit-corner.glsl"

void main() {
    Surface s = ndotl_surface(
        ndotl_world_position(), ndotl_world_normal(), ndotl_world_tangent(), ndotl_a_uv, ndotl_a_color.rgb);
#ifdef NDOTL_TURNS_MAPS
    ndotl_second_uv = ndotl_a_texcoord1;
#endif
#ifdef NDOTL_PASSES_ALPHA
    ndotl_alpha_point = ndotl_vertex_alpha_point;
#endif
#ifdef NDOTL_ALPHA
    s.alpha = ndotl_alpha_point.z;
#endif
#ifdef NDOTL_REVERSES_BACK
    s.normal *= ndotl_back_sign;
#endif
    ndotl_hand_over(ndotl_light_corner(s), s.position, s.normal, s.uv);
    gl_Position = ndotl_clip_position();
}
