// Adds one step's estimate of the floor to the history, where the mesh does not hide it.
#include "../lighting.glsl"
#include "camera-ray.glsl"
#include "history.glsl"
#include "surfaces.glsl"

uniform vec4 ndotl_floor_color;  // Alpha is 0 for a floor that shows only shadows

vec3 shade(Surface s, Light light) {
    return light.color * s.albedo * max(light.direction.y, 0.0);
}

vec3 shade_ambient(Surface s, vec3 ambient) {
    return ambient * s.albedo;
}

void main() {
    vec4 point = ndotl_floor_point(ndotl_floor, ndotl_radius);
#ifdef NDOTL_LIT_MESH
    point.a *= 1.0 - min(abs(ndotl_read_surface(ndotl_surfaces[0]).a), 1.0);
#endif
#ifdef NDOTL_VEIL
    point.a *= 1.0 - min(abs(ndotl_read_surface(ndotl_surfaces[ndotl_veil_layer]).a), 1.0);
#endif
    Surface s = ndotl_surface(point.xyz, vec3(0.0, 1.0, 0.0), vec4(1.0, 0.0, 0.0, 1.0), vec2(0.0), vec3(1.0));
    s.albedo = ndotl_floor_color.rgb;
    ndotl_Estimate estimate = ndotl_estimate(s, point.a > 0.0);
    ndotl_add_to_history(s, estimate, point.a * ndotl_floor_color.a);

    float sky = ndotl_luminance(estimate.sky.unshadowed);
    float of_sky = (ndotl_luminance(estimate.sky.reached) + 1e-20) / (ndotl_luminance(estimate.sky.sought) + 1e-20);
    float left = (ndotl_luminance(estimate.lights.all) + sky * of_sky + 1e-20) / (estimate.lights.unshadowed + sky + 1e-20);
    ndotl_output[5] = point.a * vec4(1.0 - left, 1.0, 0.0, 0.0);
    if (point.a <= 0.0) discard;
}
