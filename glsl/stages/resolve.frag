// Turns a pixel's shaded samples into its colour: exposure, averaging, tone mapping, encoding and the background.
#include "samples.glsl"
#include "tone-map.glsl"

#if NDOTL_SAMPLES > 1
uniform sampler2DMS ndotl_shaded;
#else
uniform sampler2D ndotl_shaded;
#endif
uniform ivec2 ndotl_origin;     // The pixel of this target at which the shaded ones start
uniform float ndotl_exposure;   // A factor
uniform vec4 ndotl_background;  // In the space of the shading, with premultiplied alpha
uniform vec3 ndotl_paint;       // Whether to paint faulty, clipped and negative samples

layout(location = 0) out vec4 ndotl_output;

// Sums over the samples, with premultiplied alpha.
vec4 ndotl_light = vec4(0.0), ndotl_shown = vec4(0.0);
bool ndotl_is_faulty = false;

void ndotl_add(vec4 shaded) {
#ifdef NDOTL_PREMULTIPLIED
    if (shaded.a > 0.0 && shaded.a < 1.0) shaded.rgb /= shaded.a;
#endif
    bool is_shown = shaded.a > 1.5;
    float alpha = shaded.a < 0.0 ? 1.0 : is_shown ? shaded.a - ndotl_display_referred : shaded.a;
#ifdef NDOTL_RAW
    ndotl_light += vec4(shaded.a < ndotl_not_finite ? vec3(uintBitsToFloat(0x7fc00000u)) : shaded.rgb, 1.0) * alpha;
    return;
#endif
    // By the bits, because a compiler may assume that there is no NaN and drop isnan().
    uvec3 bits = floatBitsToUint(shaded.rgb), size = bits & 0x7fffffffu;
    bool is_faulty = any(greaterThanEqual(size, uvec3(0x7f800000u))) || shaded.a < 0.0;
    ndotl_is_faulty = ndotl_is_faulty || is_faulty;
    vec3 color = uintBitsToFloat(bits * uvec3(lessThanEqual(size, uvec3(0x7f800000u))));
    color *= is_shown ? 1.0 : ndotl_exposure;
#ifdef NDOTL_PAINT
    vec3 paint = vec3(0.0);
    if (ndotl_paint.z > 0.0 && any(lessThan(color, vec3(0.0)))) paint = vec3(0.1, 0.4, 1.0);
    if (ndotl_paint.y > 0.0 && any(greaterThan(color, vec3(1.0)))) paint = vec3(1.0, 0.1, 0.1);
    if (ndotl_paint.x > 0.0 && is_faulty) paint = vec3(1.0, 0.0, 1.0);
    if (paint != vec3(0.0)) {
        color = paint;
        is_shown = true;
    }
#endif
#ifdef NDOTL_LINEAR
    // The bound keeps a sum of infinities finite.
    vec4 weighted = vec4(clamp(color, 0.0, 1e30), 1.0) * alpha;
    ndotl_shown += is_shown ? weighted : vec4(0.0);
    ndotl_light += is_shown ? vec4(0.0) : weighted;
#else
    ndotl_shown += vec4(is_shown ? color : ndotl_tone_map_encoded(color), 1.0) * alpha;
#endif
}

void main() {
    ivec2 first = (ivec2(gl_FragCoord.xy) - ndotl_origin) * NDOTL_SCALE;
    for (int i = 0; i < NDOTL_SCALE * NDOTL_SCALE; i++) {
        ivec2 texel = first + ivec2(i % NDOTL_SCALE, i / NDOTL_SCALE);
        for (int j = 0; j < NDOTL_SAMPLES; j++) ndotl_add(texelFetch(ndotl_shaded, texel, j));
    }
    const float count = float(NDOTL_SCALE * NDOTL_SCALE * NDOTL_SAMPLES);
    vec4 rest = ndotl_background * (count - ndotl_light.a - ndotl_shown.a);
#ifdef NDOTL_RAW
    ndotl_output = (ndotl_light + rest) / count;
    return;
#elif defined(NDOTL_LINEAR)
    // The surface's light is tone mapped before it meets the background, so that a bright outline stays smooth.
    rest += vec4(ndotl_tone_map(ndotl_light.rgb / max(ndotl_light.a, 1e-6)), 1.0) * ndotl_light.a;
    rest.rgb = ndotl_encode_srgb(rest.rgb / max(rest.a, 1e-6)) * rest.a;
#endif
    ndotl_output = (ndotl_shown + rest) / count;
#ifndef NDOTL_TRANSPARENT
    // An opaque picture has no use for alpha, so it marks the pixels that have a fault.
    ndotl_output.a = ndotl_is_faulty ? 0.0 : 1.0;
#endif
}
