// From linear light of any brightness to linear values from 0 to 1.
#include "srgb.glsl"

vec3 ndotl_tone_map(vec3 c) {
#if NDOTL_TONE_MAP == 1
    // Khronos PBR Neutral: base colours stay as they are, and only highlights are compressed.
    float low = min(c.r, min(c.g, c.b));
    c -= low < 0.08 ? low - 6.25 * low * low : 0.04;
    float peak = max(c.r, max(c.g, c.b));
    if (peak < 0.76) return c;
    float compressed = 1.0 - 0.0576 / (peak - 0.52);
    return mix(vec3(compressed), c * (compressed / peak), 1.0 / (0.15 * (peak - compressed) + 1.0));
#elif NDOTL_TONE_MAP == 2
    // Troy Sobotka's AgX, in Rec. 2020, with the polynomial that Benjamin Wrensch fitted to its curve.
    const mat3 to_wide = mat3(0.6274, 0.0691, 0.0164, 0.3293, 0.9195, 0.0880, 0.0433, 0.0113, 0.8956);
    const mat3 from_wide = mat3(1.6605, -0.1246, -0.0182, -0.5876, 1.1329, -0.1006, -0.0728, -0.0083, 1.1187);
    const mat3 inset = mat3(0.856627, 0.137319, 0.111898, 0.095121, 0.761242, 0.076799, 0.048252, 0.101439, 0.811302);
    const mat3 outset = mat3(1.127101, -0.141330, -0.141330, -0.110607, 1.157824, -0.110607, -0.016494, -0.016494, 1.251936);
    vec3 x = clamp((log2(max(inset * (to_wide * c), 1e-10)) + 12.47393) / 16.5, 0.0, 1.0);
    x = (((((15.5 * x - 40.14) * x + 31.96) * x - 6.868) * x + 0.4298) * x + 0.1191) * x - 0.00232;
    return clamp(from_wide * pow(max(outset * x, 1e-10), vec3(2.2)), 0.0, 1.0);
#elif NDOTL_TONE_MAP == 3
    // Stephen Hill's fit of the ACES reference and sRGB output transforms.
    const mat3 to_aces = mat3(0.59719, 0.07600, 0.02840, 0.35458, 0.90834, 0.13383, 0.04823, 0.01566, 0.83777);
    const mat3 from_aces = mat3(1.60475, -0.10208, -0.00327, -0.53108, 1.10813, -0.07276, -0.07367, -0.00605, 1.07602);
    // The curve is flat long before this bound, which keeps the square finite.
    vec3 x = to_aces * min(c, 1e6);
    x = (x * (x + 0.0245786) - 0.000090537) / (x * (0.983729 * x + 0.4329510) + 0.238081);
    return clamp(from_aces * x, 0.0, 1.0);
#else
    return min(c, 1.0);
#endif
}

// The same for a colour in gamma space, which is encoded already.
vec3 ndotl_tone_map_encoded(vec3 c) {
#if NDOTL_TONE_MAP == 0
    return clamp(c, 0.0, 1.0);
#else
    c = clamp(c, 0.0, 1e6);
    vec3 light = mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), greaterThan(c, vec3(0.04045)));
    return ndotl_encode_srgb(ndotl_tone_map(light));
#endif
}
