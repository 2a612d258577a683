// The fragment stage of lighting per vertex and per face: colours arrive ready, and unclamped.
#include "common.glsl"
#include "maps.glsl"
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

void main() {
    vec3 color = ndotl_color;
#ifdef NDOTL_TEXTURED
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
