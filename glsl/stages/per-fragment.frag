// Lighting per fragment: the model runs here, on the interpolated surface.
#include "lighting.glsl"
#include "maps.glsl"
#ifdef NDOTL_EXPORT
#include "export-output.glsl"
#elif defined(NDOTL_SURFACES_ONLY) || defined(NDOTL_VEIL_ONLY)
#include "alpha-fragment.glsl"
#include "samples.glsl"
#include "light/layers.glsl"
#ifdef NDOTL_VEIL
#include "light/veil.glsl"
#endif

layout(location = 0) out vec4 ndotl_output[ndotl_layers];
#else
#include "output.glsl"
#endif
#ifdef NDOTL_CHANNEL
#include "channel.glsl"
#endif

// With anti-aliasing, a pixel's centre may lie outside the triangle. `centroid` keeps the normal inside.
// Colours go without it, because llvmpipe then scales them wrongly. The normal is made unit again anyway.
in vec3 ndotl_position;
centroid in vec3 ndotl_normal;
in vec3 ndotl_vertex_color;
in vec4 ndotl_tangent;
in vec2 ndotl_uv;
#ifdef NDOTL_REVERSES_BACK
#define ndotl_side (gl_FrontFacing ? 1.0 : ndotl_back_sign)
#endif
#ifdef NDOTL_TRACED
in float ndotl_plane;
uniform mat4 ndotl_model;
uniform float ndotl_most_lift;

// How far the curved surface that the corners' normals stand for is above this point of the flat triangle.
// After Hanika, "Hacking the Shadow Terminator" (2021).
vec4 ndotl_surface_lift() {
    float height = ndotl_plane - dot(ndotl_position - ndotl_model[3].xyz, ndotl_normal);
    vec4 lift = vec4(normalize(ndotl_normal), height);
#ifdef NDOTL_REVERSES_BACK
    lift *= ndotl_side;
#endif
    return vec4(lift.xyz, clamp(lift.w, 0.0, ndotl_most_lift));
}
#endif
#if defined(NDOTL_THREE) && defined(NDOTL_TANGENTS)
#include "three/tangent.glsl"
#endif

void main() {
    vec3 normal = ndotl_normal;
#if defined(NDOTL_THREE) && defined(NDOTL_TANGENTS)
    vec4 tangent = ndotl_frame_tangent(ndotl_tangent, ndotl_position, ndotl_normal, ndotl_uv);
#else
    vec4 tangent = ndotl_tangent;
#endif
#ifdef NDOTL_NORMAL_MAPPED
    normal = ndotl_apply_normal_map(normal, tangent, ndotl_uv);
#endif
#ifdef NDOTL_REVERSES_BACK
    normal *= ndotl_side;
#endif
    Surface s = ndotl_surface(ndotl_position, normal, tangent, ndotl_uv, ndotl_vertex_color);
#ifdef NDOTL_TEXTURED
    s.albedo *= ndotl_texel(ndotl_uv);
#endif
#ifdef NDOTL_ROUGHNESS_MAP
    s.roughness *= ndotl_roughness_texel(ndotl_uv);
#endif
#ifdef NDOTL_METALLIC_MAP
    s.metallic *= ndotl_metallic_texel(ndotl_uv);
#endif
#ifdef NDOTL_OCCLUSION_MAP
    s.occlusion *= ndotl_occlusion_texel(ndotl_uv);
#endif
#ifdef NDOTL_SPECULAR_MAP
    s.specular *= ndotl_specular_texel(ndotl_uv);
#endif
#ifdef NDOTL_EMISSION_MAP
    s.emission *= ndotl_emission_texel(ndotl_uv);
#endif
#ifdef NDOTL_ALPHA
    s.alpha = ndotl_alpha_point.z * ndotl_alpha_texel();
#endif
#ifdef NDOTL_UNLIT
    ndotl_apply_unlit(s);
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
#ifdef NDOTL_MEMBERS
    ndotl_output[ndotl_member_layer] = vec4(s.roughness, s.metallic, s.occlusion, s.alpha);
#endif
#if defined(NDOTL_EMISSION) || defined(NDOTL_SPECULAR)
    ndotl_output[ndotl_member_layer + 1] = vec4(s.emission, 0.0);
#endif
#ifdef NDOTL_SPECULAR
    ndotl_output[ndotl_member_layer + 2] = vec4(s.specular, 0.0);
#endif
#if defined(NDOTL_VEIL)
    ndotl_output[ndotl_veil_layer] = vec4(0.0);
    if (!ndotl_is_surface(ndotl_coverage(), ndotl_position / ndotl_most_lift)) discard;
#elif defined(NDOTL_CUTOUTS)
    if (ndotl_coverage() == 0.0) discard;
#endif
#elif defined(NDOTL_VEIL_ONLY)
    // Blending leaves the layers that get no alpha as they are.
    for (int i = 0; i < ndotl_layers; i++) ndotl_output[i] = vec4(0.0);
    float coverage = ndotl_coverage();
    bool is_veil = ndotl_is_in_veil(coverage);
    if (!is_veil) discard;
    ndotl_lift = ndotl_surface_lift();
    ndotl_output[ndotl_veil_layer] = vec4(ndotl_lit(s, is_veil), coverage);
#ifdef NDOTL_GUARDS_LOOPS
    if (ndotl_loops_were_cut()) ndotl_output[ndotl_veil_layer].a = ndotl_cut_off;
#endif
#elif defined(NDOTL_CHANNEL)
    ndotl_write(NDOTL_CHANNEL(s));
#else
#ifdef NDOTL_TRACED
    ndotl_lift = ndotl_surface_lift();
#endif
    ndotl_write(ndotl_lit(s));
#endif
}
