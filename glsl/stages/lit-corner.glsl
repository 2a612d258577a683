#include "lighting.glsl"

// A surface that is lit before the fragment stage hands on its colour, and its colour where the texture is black.
out vec3 ndotl_color;
out vec3 ndotl_color_if_black;
out vec2 ndotl_uv;
#ifdef NDOTL_PROBE
out vec3 ndotl_position, ndotl_normal;
#endif
#ifdef NDOTL_READS_WATCHES
out mat4 ndotl_corner_watched;
flat out vec4 ndotl_corner_watch_types;
#endif

// A texture is applied per fragment, by mixing the results for a black and a white texel.
mat2x3 ndotl_light_corner(Surface s) {
    vec3 if_black = vec3(0.0);
#ifdef NDOTL_TEXTURED
    Surface black = s;
    black.albedo = vec3(0.0);
    if_black = ndotl_lit(black);
#endif
    return mat2x3(if_black, ndotl_lit(s));
}

void ndotl_hand_over(mat2x3 colors, vec3 position, vec3 normal, vec2 uv) {
    ndotl_color_if_black = colors[0];
    ndotl_color = colors[1];
    ndotl_uv = uv;
#ifdef NDOTL_CUT_FLAG
    ndotl_cut_earlier = float(ndotl_loops_were_cut());
#endif
#ifdef NDOTL_PROBE
    ndotl_position = position;
    ndotl_normal = normal;
#endif
#ifdef NDOTL_READS_WATCHES
    ndotl_corner_watched = ndotl_watched;
    ndotl_corner_watch_types = ndotl_watch_types;
#endif
}
