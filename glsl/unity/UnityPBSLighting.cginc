// ndotl's stand-in for Unity's include of this name, and for those of the Standard shader's parts.
#include "Lighting.cginc"

#define UNITY_CONSERVE_ENERGY 1
#define UNITY_SPECCUBE_BOX_PROJECTION 0
#define UNITY_SPECCUBE_BLENDING 0

struct SurfaceOutputStandard {
    fixed3 Albedo, Normal, Emission;
    half Metallic, Smoothness, Occlusion, Alpha;
};

struct SurfaceOutputStandardSpecular {
    fixed3 Albedo, Specular, Normal, Emission;
    half Smoothness, Occlusion, Alpha;
};

// The roughness is the perceptual one.
struct Unity_GlossyEnvironmentData { half roughness; half3 reflUVW; };

float SmoothnessToPerceptualRoughness(float smoothness) { return 1 - smoothness; }
float PerceptualRoughnessToRoughness(float roughness) { return roughness * roughness; }
float SmoothnessToRoughness(float smoothness) { return (1 - smoothness) * (1 - smoothness); }
float perceptualRoughnessToMipmapLevel(float roughness) { return roughness * UNITY_SPECCUBE_LOD_STEPS; }
float SpecularStrength(float3 specular) { return max(specular.r, max(specular.g, specular.b)); }
float OneMinusReflectivityFromMetallic(float metallic) { return (1 - ndotl_dielectric) * (1 - metallic); }
float LerpOneTo(float value, float t) { return lerp(1, value, t); }
float3 LerpWhiteTo(float3 color, float t) { return lerp(1, color, t); }
float3 UnpackScaleNormal(float4 texel, float scale) { return ndotl_unpack_normal(texel, scale); }
float3 BlendNormals(float3 a, float3 b) { return normalize(float3(a.xy + b.xy, a.z * b.z)); }
float3 ShadeSHPerPixel(float3 normal, float3 ambient, float3 position) { return ambient + ndotl_ambient_light(normal); }
float3 ShadeSHPerVertex(float3 normal, float3 ambient) { return ambient; }
float RoughnessToPerceptualRoughness(float roughness) { return sqrt(roughness); }
float BlinnTerm(float3 normal, float3 halfway) { return DotClamped(normal, halfway); }

float3x3 CreateTangentToWorldPerVertex(float3 normal, float3 tangent, float side) {
    return float3x3(tangent, cross(normal, tangent) * side * ndotl_handedness, normal);
}

float SmithVisibilityTerm(float NoL, float NoV, float k) { return 1 / (lerp(NoL, 1, k) * lerp(NoV, 1, k) + 1e-5); }
float NDFBlinnPhongNormalizedTerm(float NoH, float power) { return pow(NoH, power) * (power + 2) * UNITY_INV_TWO_PI; }

float GGXTerm(float NoH, float alpha) {
    float spread = NoH * NoH * (alpha * alpha - 1) + 1;
    return UNITY_INV_PI * alpha * alpha / (spread * spread + 1e-7);
}

float SmithJointGGXVisibilityTerm(float NoL, float NoV, float alpha) {
    return 0.5 / (lerp(2 * NoL * NoV, NoL + NoV, alpha) + 1e-5);
}

float DisneyDiffuse(float NoV, float NoL, float LoH, float roughness) {
    float rim = 2 * LoH * LoH * roughness - 0.5;
    return (1 + rim * Pow5(1 - NoL)) * (1 + rim * Pow5(1 - NoV));
}

float3 EnergyConservationBetweenDiffuseAndSpecular(float3 albedo, float3 specular, out float unreflected) {
    unreflected = 1 - SpecularStrength(specular);
    return albedo * unreflected;
}

float3 DiffuseAndSpecularFromMetallic(float3 albedo, float metallic, out float3 specular, out float unreflected) {
    specular = lerp(ndotl_dielectric, albedo, metallic);
    unreflected = OneMinusReflectivityFromMetallic(metallic);
    return albedo * unreflected;
}

// Glass keeps its reflections, and what it reflects does not pass through it.
float3 PreMultiplyAlpha(float3 diffuse, float alpha, float unreflected, out float covered) {
#ifdef _ALPHAPREMULTIPLY_ON
    covered = 1 - unreflected * (1 - alpha);
    return diffuse * alpha;
#else
    covered = alpha;
    return diffuse;
#endif
}

float3 Unity_GlossyEnvironment(samplerCUBE cube, float4 instructions, Unity_GlossyEnvironmentData data) {
    return ndotl_reflection(data.reflUVW, data.roughness);
}

Unity_GlossyEnvironmentData UnityGlossyEnvironmentSetup(float smoothness, float3 view, float3 normal, float3 specular) {
    Unity_GlossyEnvironmentData data = { 1 - smoothness, reflect(-view, normal) };
    return data;
}

float3 UnityGI_IndirectSpecular(UnityGIInput data, half occlusion, Unity_GlossyEnvironmentData glossy) {
    return ndotl_reflection(glossy.reflUVW, glossy.roughness) * occlusion;
}

UnityGI UnityGlobalIllumination(UnityGIInput data, half occlusion, half3 normal, Unity_GlossyEnvironmentData glossy) {
    UnityGI gi = UnityGlobalIllumination(data, occlusion, normal);
#ifndef UNITY_PASS_FORWARDADD
    gi.indirect.specular = UnityGI_IndirectSpecular(data, occlusion, glossy);
#endif
    return gi;
}

UnityGI UnityGlobalIllumination(UnityGIInput data, half occlusion, half smoothness, half3 normal) {
    return UnityGlobalIllumination(data, occlusion, normal, UnityGlossyEnvironmentSetup(smoothness, data.worldViewDir, normal, 0));
}

float4 BRDF1_Unity_PBS(
    float3 diffuse, float3 specular, float unreflected, float smoothness, float3 n, float3 v, UnityLight light,
    UnityIndirect indirect
) {
    float3 color = light.color * ndotl_standard_direct(diffuse, specular, smoothness, n, v, light.dir);
    color += indirect.specular * ndotl_standard_reflectance(specular, 1 - unreflected, smoothness, dot(n, v));
    return float4(color + indirect.diffuse * diffuse, 1);
}

#define UNITY_BRDF_PBS BRDF1_Unity_PBS
#define BRDF2_Unity_PBS BRDF1_Unity_PBS
#define BRDF3_Unity_PBS BRDF1_Unity_PBS

float4 LightingStandard(SurfaceOutputStandard s, float3 viewDir, UnityGI gi) {
    float3 specular;
    float unreflected, alpha;
    float3 diffuse = DiffuseAndSpecularFromMetallic(s.Albedo, s.Metallic, specular, unreflected);
    diffuse = PreMultiplyAlpha(diffuse, s.Alpha, unreflected, alpha);
    return float4(BRDF1_Unity_PBS(diffuse, specular, unreflected, s.Smoothness, normalize(s.Normal), viewDir, gi.light, gi.indirect).rgb, alpha);
}

float4 LightingStandardSpecular(SurfaceOutputStandardSpecular s, float3 viewDir, UnityGI gi) {
    float unreflected, alpha;
    float3 diffuse = EnergyConservationBetweenDiffuseAndSpecular(s.Albedo, s.Specular, unreflected);
    diffuse = PreMultiplyAlpha(diffuse, s.Alpha, unreflected, alpha);
    return float4(BRDF1_Unity_PBS(diffuse, s.Specular, unreflected, s.Smoothness, normalize(s.Normal), viewDir, gi.light, gi.indirect).rgb, alpha);
}

void LightingStandard_GI(SurfaceOutputStandard s, UnityGIInput data, inout UnityGI gi) {
    gi = UnityGlobalIllumination(data, s.Occlusion, s.Smoothness, s.Normal);
}

void LightingStandardSpecular_GI(SurfaceOutputStandardSpecular s, UnityGIInput data, inout UnityGI gi) {
    gi = UnityGlobalIllumination(data, s.Occlusion, s.Smoothness, s.Normal);
}
