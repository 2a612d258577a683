#include "lighting.glsl"
#include "corner-table.glsl"

// A surface that is lit before the fragment stage hands on its colour, and its colour where the texture is black.
out vec3 ndotl_color;
out vec3 ndotl_color_if_black;
out vec2 ndotl_uv;
#ifdef NDOTL_TURNS_MAPS
out vec2 ndotl_second_uv;
#endif
#ifdef NDOTL_PASSES_ALPHA
out vec3 ndotl_alpha_point;
#endif
#ifdef NDOTL_PROBE
out vec3 ndotl_position, ndotl_normal;
#endif
#ifdef NDOTL_READS_WATCHES
out mat4 ndotl_corner_watched;
flat out vec4 ndotl_corner_watch_types;
#endif

#ifdef NDOTL_UNLIT
vec3 ndotl_lit_corner(Surface s) {
    ndotl_apply_unlit(s);
    return ndotl_lit(s);
}
#else
#define ndotl_lit_corner ndotl_lit
#endif

#ifdef NDOTL_MEMBER_MAPS
out vec3 ndotl_table[ndotl_entries];
vec3 ndotl_results[ndotl_entries];

// The surface with the texels of one entry.
Surface ndotl_with_texels(Surface s, int entry) {
    int cell = entry < ndotl_emission_entry ? entry : 0, column = cell % ndotl_columns;
#ifdef NDOTL_TEXTURED
    if (column < ndotl_pairs && column % 2 == 1) s.albedo = vec3(0.0);
#endif
#ifdef NDOTL_METALLIC_MAP
    if (column / ndotl_albedos == 1) s.metallic = 0.0;
#endif
#ifdef NDOTL_SPECULAR_MAP
    if (column == ndotl_pairs) s.specular = vec3(0.0);
#endif
#ifdef NDOTL_ROUGHNESS_MAP
    s.roughness *= mix(ndotl_roughness_range.y, ndotl_roughness_range.x, 0.5 * float(cell / ndotl_columns));
#endif
#ifdef NDOTL_EMISSION_MAP
    if (entry != ndotl_emission_entry) s.emission = vec3(0.0);
#endif
#ifdef NDOTL_OCCLUSION_MAP
    if (entry == ndotl_occlusion_entry) s.occlusion = 0.0;
#endif
#if defined(NDOTL_ALPHA) && defined(NDOTL_ALPHA_MAP)
    if (entry == ndotl_alpha_entry) s.alpha = 0.0;
#endif
    return s;
}

mat2x3 ndotl_light_corner(Surface s) {
    for (int i = ndotl_entries - 1; i >= 0; i--) ndotl_results[i] = ndotl_lit_corner(ndotl_with_texels(s, i));
    return mat2x3(ndotl_results[0], ndotl_results[0]);
}
#else
// A texture is applied per fragment, by mixing the results for a black and a white texel.
mat2x3 ndotl_light_corner(Surface s) {
    vec3 if_black = vec3(0.0);
#ifdef NDOTL_TEXTURED
    Surface black = s;
    black.albedo = vec3(0.0);
    if_black = ndotl_lit_corner(black);
#endif
    return mat2x3(if_black, ndotl_lit_corner(s));
}
#endif

void ndotl_hand_over(mat2x3 colors, vec3 position, vec3 normal, vec2 uv) {
    ndotl_color_if_black = colors[0];
    ndotl_color = colors[1];
    ndotl_uv = uv;
#ifdef NDOTL_MEMBER_MAPS
    ndotl_table = ndotl_results;
#endif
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
