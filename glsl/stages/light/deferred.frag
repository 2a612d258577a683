// Lighting per fragment under traced light. The mesh has been drawn already, so that the model runs once for each
// pixel, however small the triangles are and however many lie behind each other.
#include "../lighting.glsl"
#include "history.glsl"
#include "surfaces.glsl"

void main() {
    vec4 position = ndotl_read_surface(ndotl_surfaces[0]), normal = ndotl_read_surface(ndotl_surfaces[1]);
    vec4 albedo = ndotl_read_surface(ndotl_surfaces[3]);
    ndotl_lift = ndotl_read_surface(ndotl_surfaces[4]);
    bool is_covered = position.a > 0.0;
    vec4 tangent = ndotl_read_surface(ndotl_surfaces[2]);
    Surface s = ndotl_surface(position.xyz, is_covered ? normal.xyz : vec3(1.0), tangent, vec2(normal.a, albedo.a), vec3(1.0));
    s.albedo = albedo.rgb;
#ifdef NDOTL_MEMBERS
    vec4 numbers = ndotl_read_surface(ndotl_surfaces[ndotl_member_layer]);
    s.roughness = numbers.x;
    s.metallic = numbers.y;
    s.occlusion = numbers.z;
    s.alpha = numbers.w;
#endif
#ifdef NDOTL_EMISSION
    s.emission = ndotl_read_surface(ndotl_surfaces[ndotl_member_layer + 1]).rgb;
#endif
#ifdef NDOTL_SPECULAR
    s.specular = ndotl_read_surface(ndotl_surfaces[ndotl_member_layer + 2]).rgb;
#endif
#ifdef NDOTL_VEIL
    vec4 veil = ndotl_read_surface(ndotl_surfaces[ndotl_veil_layer]);
    ndotl_add_to_history(s, ndotl_estimate(s, is_covered), 1.0 - max(veil.a, 0.0));
    // What the model returns for no surface may be NaN, which no factor takes away.
    for (int i = 0; i < 5; i++) ndotl_output[i] = is_covered ? ndotl_output[i] : vec4(0.0);
    ndotl_output[0] += veil;
    is_covered = is_covered || veil.a != 0.0;
#else
    ndotl_add_to_history(s, ndotl_estimate(s, is_covered), 1.0);
#endif
    if (!is_covered) discard;
}
