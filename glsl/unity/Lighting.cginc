// ndotl's stand-in for Unity's include of this name: the light's colour, and the Lambert and BlinnPhong models.
// As in Unity, a shader that includes it gets UnityPBSLighting.cginc's functions too.
#include "UnityCG.cginc"

fixed4 _LightColor0;
fixed4 _SpecColor;

struct UnityLight { half3 color, dir; half ndotl; };
struct UnityIndirect { half3 diffuse, specular; };
struct UnityGI { UnityLight light; UnityIndirect indirect; };

struct UnityGIInput {
    UnityLight light;
    float3 worldPos, worldViewDir;
    half atten;
    half3 ambient;
    float4 lightmapUV, boxMin[2], boxMax[2], probePosition[2], probeHDR[2];
};

struct SurfaceOutput {
    fixed3 Albedo, Normal, Emission;
    half Specular;
    fixed Gloss, Alpha;
};

float DotClamped(float3 a, float3 b) { return saturate(dot(a, b)); }
float LambertTerm(float3 normal, float3 light) { return DotClamped(normal, light); }
float3 Unity_SafeNormalize(float3 v) { return ndotl_unit(v); }
genType Pow4(genType x) { return x * x * x * x; }
genType Pow5(genType x) { return x * x * x * x * x; }
float3 FresnelTerm(float3 head_on, float cosine) { return lerp(head_on, 1, Pow5(1 - cosine)); }
float3 FresnelLerp(float3 head_on, float3 grazing, float cosine) { return lerp(head_on, grazing, Pow5(1 - cosine)); }

// A pass for a further light adds that light alone.
UnityGI UnityGlobalIllumination(UnityGIInput data, half occlusion, half3 normal) {
    UnityGI gi;
    gi.light = data.light;
    gi.light.color *= data.atten;
#if !defined(UNITY_PASS_FORWARDADD) && !defined(NDOTL_noambient)
    gi.indirect.diffuse = ndotl_ambient_light(normal) * occlusion;
#endif
    return gi;
}

UnityGI UnityGI_Base(UnityGIInput data, half occlusion, half3 normal) { return UnityGlobalIllumination(data, occlusion, normal); }

fixed4 UnityLambertLight(SurfaceOutput s, UnityLight light) {
    return fixed4(s.Albedo * light.color * max(dot(s.Normal, light.dir), 0), s.Alpha);
}

fixed4 UnityBlinnPhongLight(SurfaceOutput s, half3 viewDir, UnityLight light) {
    float NoH = max(dot(s.Normal, ndotl_unit(light.dir + viewDir)), 1e-6);
    return UnityLambertLight(s, light) + fixed4(light.color * _SpecColor.rgb * pow(NoH, 128 * s.Specular) * s.Gloss, 0);
}

fixed4 LightingLambert(SurfaceOutput s, UnityGI gi) {
    return UnityLambertLight(s, gi.light) + fixed4(s.Albedo * gi.indirect.diffuse, 0);
}

fixed4 LightingBlinnPhong(SurfaceOutput s, half3 viewDir, UnityGI gi) {
    return UnityBlinnPhongLight(s, viewDir, gi.light) + fixed4(s.Albedo * gi.indirect.diffuse, 0);
}

void LightingLambert_GI(SurfaceOutput s, UnityGIInput data, inout UnityGI gi) { gi = UnityGlobalIllumination(data, 1, s.Normal); }
void LightingBlinnPhong_GI(SurfaceOutput s, UnityGIInput data, inout UnityGI gi) { LightingLambert_GI(s, data, gi); }
