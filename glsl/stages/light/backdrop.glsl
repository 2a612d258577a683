// The panorama as the background.
#include "camera-ray.glsl"
#include "panorama.glsl"

uniform sampler2D ndotl_backdrop;
uniform vec2 ndotl_backdrop_factors;  // What turns a texel into radiance; the blur, from 0 to 1

// A cubic B-spline from four bilinear lookups, so that a coarse level shows no squares.
// Sigg and Hadwiger, "Fast Third-Order Texture Filtering" (2005).
vec3 ndotl_smooth_lookup(vec2 uv, float level) {
    vec2 size = max(floor(vec2(textureSize(ndotl_backdrop, 0)) / exp2(level)), 1.0), at = uv * size - 0.5;
    vec2 t = fract(at), rest = 1.0 - t;
    vec2 second = 2.0 / 3.0 - t * t * (1.0 - 0.5 * t), last = t * t * t / 6.0;
    vec2 before = rest * rest * rest / 6.0 + second;
    vec2 low = (floor(at) - 0.5 + second / before) / size, high = (floor(at) + 1.5 + last / (1.0 - before)) / size;
    vec3 top = mix(textureLod(ndotl_backdrop, vec2(high.x, low.y), level).rgb, textureLod(ndotl_backdrop, low, level).rgb, before.x);
    vec3 bottom = mix(textureLod(ndotl_backdrop, high, level).rgb, textureLod(ndotl_backdrop, vec2(low.x, high.y), level).rgb, before.x);
    return mix(bottom, top, before.y);
}

vec3 ndotl_backdrop_radiance() {
    vec2 uv = ndotl_panorama_uv(ndotl_camera_ray());
    float rows = float(textureSize(ndotl_backdrop, 0).y);
    // The level comes from a pixel's angle. Derivatives would leap where the panorama wraps.
    float level = log2(rows / 3.14159265 * 2.0 * ndotl_pixel.y / (ndotl_projection[1][1] * ndotl_resolution.y));
#ifdef NDOTL_BLURS_BACKDROP
    // At its most blurred, it has eight rows.
    level = max(max(level, log2(max(ndotl_backdrop_factors.y * rows / 8.0, 1e-6))), 0.0);
    vec3 texel = mix(ndotl_smooth_lookup(uv, floor(level)), ndotl_smooth_lookup(uv, floor(level) + 1.0), fract(level));
#else
    vec3 texel = textureLod(ndotl_backdrop, uv, max(level, 0.0)).rgb;
#endif
    return texel * ndotl_backdrop_factors.x;
}
