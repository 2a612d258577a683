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
    ndotl_add_to_history(s, ndotl_estimate(s, is_covered), 1.0);
    if (!is_covered) discard;
}
