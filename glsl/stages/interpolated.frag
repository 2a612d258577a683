// The fragment stage of lighting per vertex and per face: colours arrive ready, and unclamped.
#include "common.glsl"
#include "maps.glsl"
#include "corner-table.glsl"
#ifdef NDOTL_EXPORT
#include "export-output.glsl"
#else
#include "output.glsl"
#endif

in vec3 ndotl_color;
in vec3 ndotl_color_if_black;
in vec2 ndotl_uv;
#ifdef NDOTL_PROBE
in vec3 ndotl_position, ndotl_normal;
#endif
#ifdef NDOTL_READS_WATCHES
in mat4 ndotl_corner_watched;
flat in vec4 ndotl_corner_watch_types;
#endif

#ifdef NDOTL_MEMBER_MAPS
in vec3 ndotl_table[ndotl_entries];

// One row of the table, at this fragment's texels.
vec3 ndotl_row(int start) {
    vec3 albedo = vec3(1.0);
#ifdef NDOTL_TEXTURED
    albedo = ndotl_texel(ndotl_uv);
#endif
    vec3 color = mix(ndotl_table[start + ndotl_albedos - 1], ndotl_table[start], albedo);
#ifdef NDOTL_METALLIC_MAP
    vec3 dielectric = mix(ndotl_table[start + ndotl_pairs - 1], ndotl_table[start + ndotl_albedos], albedo);
    color = mix(dielectric, color, ndotl_metallic_texel(ndotl_uv));
#endif
#ifdef NDOTL_SPECULAR_MAP
    color += (ndotl_table[start + ndotl_pairs] - ndotl_table[start]) * (1.0 - ndotl_specular_texel(ndotl_uv));
#endif
    return color;
}

vec3 ndotl_look_up() {
    vec3 color = ndotl_row(0);
#ifdef NDOTL_ROUGHNESS_MAP
    vec2 range = ndotl_roughness_range;
    float down = 2.0 * (range.y - ndotl_roughness_texel(ndotl_uv)) / max(range.y - range.x, 1e-3);
    color = mix(color, ndotl_row(ndotl_columns), clamp(down, 0.0, 1.0));
    color = mix(color, ndotl_row(2 * ndotl_columns), clamp(down - 1.0, 0.0, 1.0));
#endif
#ifdef NDOTL_OCCLUSION_MAP
    // Occlusion dims, so it counts as a ratio.
    vec3 left = (ndotl_table[ndotl_occlusion_entry] + 1e-6) / (ndotl_table[0] + 1e-6);
    color *= mix(left, vec3(1.0), ndotl_occlusion_texel(ndotl_uv));
#endif
#ifdef NDOTL_EMISSION_MAP
    color += (ndotl_table[ndotl_emission_entry] - ndotl_table[0]) * ndotl_emission_texel(ndotl_uv);
#endif
#if defined(NDOTL_ALPHA) && defined(NDOTL_ALPHA_MAP)
    color += (ndotl_table[ndotl_alpha_entry] - ndotl_table[0]) * (1.0 - ndotl_alpha_texel());
#endif
    return color;
}
#endif

void main() {
    vec3 color = ndotl_color;
#if defined(NDOTL_MEMBER_MAPS)
    color = ndotl_look_up();
#elif defined(NDOTL_TEXTURED)
    color = mix(ndotl_color_if_black, color, ndotl_texel(ndotl_uv));
#endif
#ifdef NDOTL_PROBE
    ndotl_probed_position = ndotl_position;
    ndotl_probed_normal = normalize(ndotl_normal);
#endif
#ifdef NDOTL_READS_WATCHES
    ndotl_watched = ndotl_corner_watched;
    ndotl_watch_types = ndotl_corner_watch_types;
#endif
    ndotl_write(color);
}
