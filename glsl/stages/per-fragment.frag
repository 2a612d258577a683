// Lighting per fragment: the model runs here, on the interpolated surface.
#include "lighting.glsl"
#include "maps.glsl"
#ifdef NDOTL_EXPORT
#include "export-output.glsl"
#elif defined(NDOTL_SURFACES_ONLY)
layout(location = 0) out vec4 ndotl_output[5];  // As light/surfaces.glsl reads them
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
#ifdef NDOTL_TRACED
in float ndotl_plane;
uniform mat4 ndotl_model;
uniform float ndotl_most_lift;

// How far the curved surface that the corners' normals stand for is above this point of the flat triangle.
// After Hanika, "Hacking the Shadow Terminator" (2021).
vec4 ndotl_surface_lift() {
    float height = ndotl_plane - dot(ndotl_position - ndotl_model[3].xyz, ndotl_normal);
    return vec4(normalize(ndotl_normal), clamp(height, 0.0, ndotl_most_lift));
}
#endif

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
#ifdef NDOTL_SURFACES_ONLY
    ndotl_output[0] = vec4(s.position, 1.0);
    ndotl_output[1] = vec4(s.normal, s.uv.x);
    ndotl_output[2] = ndotl_tangent;
    ndotl_output[3] = vec4(s.albedo, s.uv.y);
    ndotl_output[4] = ndotl_surface_lift();
#else
#ifdef NDOTL_TRACED
    ndotl_lift = ndotl_surface_lift();
#endif
    ndotl_write(ndotl_lit(s));
#endif
}
