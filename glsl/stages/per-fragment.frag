// Lighting per fragment: the model runs here, on the interpolated surface.
#include "lighting.glsl"
#include "maps.glsl"
#ifdef NDOTL_EXPORT
#include "export-output.glsl"
#else
#include "output.glsl"
#endif

// With anti-aliasing, a pixel's centre may lie outside the triangle. `centroid` keeps the normal inside.
// Colours go without it, because llvmpipe then scales them wrongly. The normal is made unit again anyway.
in vec3 ndotl_position;
centroid in vec3 ndotl_normal;
in vec3 ndotl_vertex_color;
in vec4 ndotl_tangent;
in vec2 ndotl_uv;

void main() {
    vec3 normal = ndotl_normal;
#ifdef NDOTL_NORMAL_MAPPED
    normal = ndotl_apply_normal_map(normal, ndotl_tangent, ndotl_uv);
#endif
    Surface s = ndotl_surface(ndotl_position, normal, ndotl_tangent, ndotl_uv, ndotl_vertex_color);
#ifdef NDOTL_TEXTURED
    s.albedo *= ndotl_texel(ndotl_uv);
#endif
#ifdef NDOTL_PROBE
    ndotl_probed_position = s.position;
    ndotl_probed_normal = s.normal;
#endif
    ndotl_write(ndotl_lit(s));
}
