// What the built-in pipeline and URP have under the same names.
#include "variables.hlsl"

#define TRANSFORM_TEX(uv, name) ((uv).xy * name##_ST.xy + name##_ST.zw)

float3 UnpackNormal(float4 texel) { return ndotl_unpack_normal(texel, 1); }
float3 UnpackNormalmapRGorAG(float4 texel) { return ndotl_unpack_normal(texel, 1); }

float Luminance(float3 color) {
    return dot(color, ndotl_is_linear ? float3(0.2126, 0.7152, 0.0722) : float3(0.22, 0.707, 0.071));
}

float4 ComputeScreenPos(float4 clip) { return float4(0.5 * (clip.xy + clip.w), clip.zw); }

// The reflection probe is infinitely far away.
float3 BoxProjectedCubemapDirection(float3 direction, float3 position, float4 centre, float4 low, float4 high) { return direction; }

// The bias in z keeps the shift finite at a grazing angle.
float2 ParallaxOffset1Step(float height, float depth, float3 view) {
    view = normalize(view);
    return (height - 0.5) * depth * view.xy / (view.z + 0.42);
}

float3 ndotl_decode_srgb(float3 c) { return c <= 0.04045 ? c / 12.92 : pow((abs(c) + 0.055) / 1.055, 2.4); }
float3 ndotl_encode_gamma(float3 c) { return c <= 0.0031308 ? c * 12.92 : 1.055 * pow(abs(c), 1 / 2.4) - 0.055; }

// What a surface that is no metal reflects when it is seen head on.
static float ndotl_dielectric = ndotl_is_linear ? 0.04 : 0.2209;

float ndotl_fifth_power(float x) { return x * x * x * x * x; }

// The Standard shader's direct light, for a light of colour 1. It is pi times the BRDF, as Lambert's N.L is.
// Burley's diffuse term (2012), and GGX with Heitz's joint Smith term in its linear approximation, and Schlick's Fresnel.
float3 ndotl_standard_direct(float3 diffuse, float3 specular, float smoothness, float3 n, float3 v, float3 l) {
    float3 h = ndotl_unit(l + v);
    float NoL = saturate(dot(n, l)), NoV = abs(dot(n, v)), NoH = saturate(dot(n, h)), LoH = saturate(dot(l, h));
    // A perfect mirror would make a highlight of no size.
    float roughness = 1 - smoothness, alpha = max(roughness * roughness, 0.002);
    float rim = 2 * LoH * LoH * roughness - 0.5;
    float matte = (1 + rim * ndotl_fifth_power(1 - NoL)) * (1 + rim * ndotl_fifth_power(1 - NoV));
    float spread = NoH * NoH * (alpha * alpha - 1) + 1;
    float visibility = 0.5 / (lerp(2 * NoL * NoV, NoL + NoV, alpha) + 1e-5);
    float shine = visibility * alpha * alpha / (spread * spread + 1e-7);
    shine = any(specular) ? (ndotl_is_linear ? shine : sqrt(max(shine, 1e-4))) : 0;
    return (diffuse * matte + shine * lerp(specular, 1, ndotl_fifth_power(1 - LoH))) * NoL;
}

// What it shows of the reflection probe. A rough surface shows less, and any shows more at a grazing angle.
float3 ndotl_standard_reflectance(float3 specular, float reflectivity, float smoothness, float NoV) {
    float roughness = 1 - smoothness, alpha = roughness * roughness;
    float kept = ndotl_is_linear ? 1 / (alpha * alpha + 1) : 1 - 0.28 * alpha * roughness;
    return kept * lerp(specular, saturate(smoothness + reflectivity), ndotl_fifth_power(1 - abs(NoV)));
}
