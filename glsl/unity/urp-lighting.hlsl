// ndotl's stand-in for the Universal Render Pipeline's Lighting.hlsl.
#include "urp-shadows.hlsl"

#define DECLARE_LIGHTMAP_OR_SH(lightmap, harmonics, index) float3 harmonics : TEXCOORD##index
#define OUTPUT_LIGHTMAP_UV(uv, transform, output)
#define OUTPUT_SH(normal, output) output.xyz = 0
#define OUTPUT_SH4(position, normal, view, output, occlusion) output.xyz = 0
#define SAMPLE_GI(lightmap, harmonics, normal) SampleSH(normal)
#define SETUP_DEBUG_TEXTURE_DATA(input, uv, map)
#define LIGHT_LOOP_BEGIN(count) for (uint lightIndex = 0u; lightIndex < count; ++lightIndex) {
#define LIGHT_LOOP_END }

struct Light {
    float3 direction, color;
    float distanceAttenuation, shadowAttenuation;
    uint layerMask;
};

struct SurfaceData {
    float3 albedo, specular;
    float metallic, smoothness;
    float3 normalTS, emission;
    float occlusion, alpha, clearCoatMask, clearCoatSmoothness;
};

Light ndotl_light(int index, float3 position, float shadow) {
    Light light = { ndotl_way_to_light(index, position), ndotl_forward_color[index].rgb, ndotl_falloff(index, position), shadow, 1 };
    return light;
}

Light GetMainLight() { return ndotl_light(0, 0, 1); }
Light GetMainLight(float4 coordinate, float3 position = 0, float4 mask = 1) { return ndotl_light(0, 0, ndotl_shadow(0)); }
int GetAdditionalLightsCount() { return ndotl_forward_count - 1; }
Light GetAdditionalLight(int index, float3 position) { return ndotl_light(index + 1, position, 1); }
Light GetAdditionalLight(int index, float3 position, float4 mask) { return ndotl_light(index + 1, position, ndotl_shadow(index + 1)); }

Light GetAdditionalPerObjectLight(int index, float3 position) { return GetAdditionalLight(index, position); }
int GetPerObjectLightIndex(int index) { return index; }
uint GetMeshRenderingLayer() { return 1; }
bool IsMatchingLightLayer(uint light, uint mesh) { return true; }

// Nothing is baked, and there is no ambient occlusion.
struct AmbientOcclusionFactor { float indirectAmbientOcclusion, directAmbientOcclusion; };
AmbientOcclusionFactor GetScreenSpaceAmbientOcclusion(float2 uv) { return (AmbientOcclusionFactor)1; }
AmbientOcclusionFactor CreateAmbientOcclusionFactor(InputData input, SurfaceData s) { return (AmbientOcclusionFactor)1; }
Light GetMainLight(InputData input, float4 mask, AmbientOcclusionFactor occlusion) { return GetMainLight(mask); }

Light GetAdditionalLight(int index, InputData input, float4 mask, AmbientOcclusionFactor occlusion) {
    return GetAdditionalLight(index, input.positionWS, mask);
}

void MixRealtimeAndBakedGI(Light light, float3 normal, float3 baked, float4 mask = 1) {}
float3 SampleLightmap(float2 uv, float3 normal) { return 0; }
float3 SampleSH(float3 normal) { return ndotl_ambient_light(normal); }
float3 EvaluateAmbientProbe(float3 normal) { return SampleSH(normal); }
float3 SampleSHVertex(float3 normal) { return 0; }
float3 SampleSHPixel(float3 from_vertex, float3 normal) { return from_vertex + SampleSH(normal); }
float3 VertexLighting(float3 position, float3 normal) { return 0; }
float3 DecodeHDREnvironment(float4 texel, float4 instructions) { return texel.rgb; }
float PerceptualRoughnessToMipmapLevel(float roughness) { return roughness * UNITY_SPECCUBE_LOD_STEPS; }
float3 GlossyEnvironmentReflection(float3 direction, float roughness, float occlusion) { return ndotl_reflection(direction, roughness) * occlusion; }
float3 GlossyEnvironmentReflection(float3 direction, float3 position, float roughness, float occlusion) { return ndotl_reflection(direction, roughness) * occlusion; }

float3 GlossyEnvironmentReflection(float3 direction, float3 position, float roughness, float occlusion, float2 uv) {
    return ndotl_reflection(direction, roughness) * occlusion;
}

float3 LightingLambert(float3 color, float3 light, float3 normal) { return color * saturate(dot(normal, light)); }

float3 LightingSpecular(float3 color, float3 light, float3 normal, float3 view, float4 specular, float power) {
    return color * specular.rgb * pow(max(dot(normal, ndotl_unit(light + view)), 1e-6), power);
}

float3 ndotl_arriving(Light light) { return light.color * light.distanceAttenuation * light.shadowAttenuation; }

float4 UniversalFragmentBlinnPhong(InputData input, SurfaceData s) {
    float3 color = s.emission + s.albedo * input.bakedGI;
    for (int i = 0; i < ndotl_forward_count; i++) {
        Light light = ndotl_light(i, input.positionWS, ndotl_shadow(i));
        color += s.albedo * LightingLambert(ndotl_arriving(light), light.direction, input.normalWS);
#if defined(_SPECULAR_COLOR) || defined(_SPECGLOSSMAP)
        float power = exp2(10 * s.smoothness + 1);
        color += LightingSpecular(ndotl_arriving(light), light.direction, input.normalWS, input.viewDirectionWS, s.specular.rgbb, power);
#endif
    }
    return float4(color, s.alpha);
}

float4 UniversalFragmentBlinnPhong(
    InputData input, float3 albedo, float4 specular, float smoothness, float3 emission, float alpha, float3 normal = 0
) {
    SurfaceData s = { albedo, specular.rgb, 0, smoothness, normal, emission, 1, alpha, 0, 1 };
    return UniversalFragmentBlinnPhong(input, s);
}

#define kDielectricSpec float4(ndotl_dielectric.xxx, 1 - ndotl_dielectric)
#define kDieletricSpec kDielectricSpec

struct BRDFData {
    float3 albedo, diffuse, specular;
    float reflectivity, perceptualRoughness, roughness, roughness2, grazingTerm, normalizationTerm, roughness2MinusOne;
};

float ReflectivitySpecular(float3 specular) { return Max3(specular.r, specular.g, specular.b); }
float OneMinusReflectivityMetallic(float metallic) { return (1 - ndotl_dielectric) * (1 - metallic); }

void InitializeBRDFData(float3 albedo, float metallic, float3 specular, float smoothness, float alpha, out BRDFData data) {
#ifdef _SPECULAR_SETUP
    float reflectivity = ReflectivitySpecular(specular);
#else
    float reflectivity = 1 - OneMinusReflectivityMetallic(metallic);
    specular = lerp(ndotl_dielectric, albedo, metallic);
#endif
    float width = max(Sq(1 - smoothness), 0.008);
    BRDFData all = {
        albedo, albedo * (1 - reflectivity), specular, reflectivity, 1 - smoothness, width, Sq(width),
        saturate(smoothness + reflectivity), 4 * width + 2, Sq(width) - 1
    };
    data = all;
}

void InitializeBRDFData(SurfaceData s, out BRDFData data) {
    InitializeBRDFData(s.albedo, s.metallic, s.specular, s.smoothness, s.alpha, data);
}

// This is the Standard shader's BRDF, of which URP's own is an approximation.
float3 LightingPhysicallyBased(BRDFData data, Light light, float3 n, float3 v) {
    return ndotl_arriving(light) * ndotl_standard_direct(data.diffuse, data.specular, 1 - data.perceptualRoughness, n, v, light.direction);
}

float3 LightingPhysicallyBased(BRDFData data, float3 color, float3 l, float attenuation, float3 n, float3 v) {
    Light light = { l, color, attenuation, 1, 1 };
    return LightingPhysicallyBased(data, light, n, v);
}

// GGX, with one term for both visibility and Fresnel: Renaldas Zioma, "Optimizing PBR for Mobile" (2015).
float DirectBRDFSpecular(BRDFData data, float3 n, float3 l, float3 v) {
    float3 h = ndotl_unit(l + v);
    float spread = Sq(saturate(dot(n, h))) * data.roughness2MinusOne + 1.00001;
    return data.roughness2 / (Sq(spread) * max(Sq(dot(l, h)), 0.1) * data.normalizationTerm);
}

float3 DirectBRDF(BRDFData data, float3 n, float3 l, float3 v) { return data.diffuse + data.specular * DirectBRDFSpecular(data, n, l, v); }
#define DirectBDRF DirectBRDF

float3 EnvironmentBRDFSpecular(BRDFData data, float fresnel) { return lerp(data.specular, data.grazingTerm, fresnel) / (data.roughness2 + 1); }

float3 EnvironmentBRDF(BRDFData data, float3 ambient, float3 reflected, float fresnel) {
    return ambient * data.diffuse + reflected * EnvironmentBRDFSpecular(data, fresnel);
}

float3 GlobalIllumination(BRDFData data, float3 ambient, float occlusion, float3 n, float3 v) {
    float3 share = ndotl_standard_reflectance(data.specular, data.reflectivity, 1 - data.perceptualRoughness, dot(n, v));
    return (data.diffuse * ambient + share * ndotl_reflection(reflect(-v, n), data.perceptualRoughness)) * occlusion;
}

float3 GlobalIllumination(BRDFData data, float3 ambient, float occlusion, float3 position, float3 n, float3 v) {
    return GlobalIllumination(data, ambient, occlusion, n, v);
}

float4 UniversalFragmentPBR(InputData input, SurfaceData s) {
    BRDFData data;
    InitializeBRDFData(s, data);
    float3 color = s.emission + GlobalIllumination(data, input.bakedGI, s.occlusion, input.normalWS, input.viewDirectionWS);
    for (int i = 0; i < ndotl_forward_count; i++) {
        color += LightingPhysicallyBased(data, ndotl_light(i, input.positionWS, ndotl_shadow(i)), input.normalWS, input.viewDirectionWS);
    }
    return float4(color, s.alpha);
}

float4 UniversalFragmentPBR(
    InputData input, float3 albedo, float metallic, float3 specular, float smoothness, float occlusion, float3 emission,
    float alpha
) {
    SurfaceData s = { albedo, specular, metallic, smoothness, 0, 0, 1, emission, occlusion, alpha, 0, 1 };
    return UniversalFragmentPBR(input, s);
}
