// ndotl's stand-in for the Universal Render Pipeline's LitInput.hlsl: the Lit shader's properties, as a surface.
#include "urp-surface-input.hlsl"

float4 _BaseMap_ST, _BaseColor, _SpecColor, _EmissionColor;
float _Cutoff, _Smoothness, _Metallic, _BumpScale, _Parallax, _OcclusionStrength, _Surface;
Texture2D _OcclusionMap, _MetallicGlossMap, _SpecGlossMap, _ParallaxMap;
SamplerState sampler_OcclusionMap, sampler_MetallicGlossMap, sampler_SpecGlossMap, sampler_ParallaxMap;

// The specular colour or the metalness, and the smoothness in a.
float4 SampleMetallicSpecGloss(float2 uv, float albedo_alpha) {
#if defined(_METALLICSPECGLOSSMAP) && defined(_SPECULAR_SETUP)
    float4 value = tex2D(_SpecGlossMap, uv);
#elif defined(_METALLICSPECGLOSSMAP)
    float4 value = tex2D(_MetallicGlossMap, uv);
#elif defined(_SPECULAR_SETUP)
    float4 value = float4(_SpecColor.rgb, 1);
#else
    float4 value = float4(_Metallic.xxx, 1);
#endif
#ifdef _SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A
    value.a = albedo_alpha;
#endif
    return float4(value.rgb, value.a * _Smoothness);
}

float SampleOcclusion(float2 uv) {
#ifdef _OCCLUSIONMAP
    return lerp(1, tex2D(_OcclusionMap, uv).g, _OcclusionStrength);
#else
    return 1;
#endif
}

void InitializeStandardLitSurfaceData(float2 uv, out SurfaceData s) {
    float4 texel = tex2D(_BaseMap, uv), gloss = SampleMetallicSpecGloss(uv, texel.a);
    s.albedo = texel.rgb * _BaseColor.rgb;
    s.alpha = Alpha(texel.a, _BaseColor, _Cutoff);
    s.metallic = gloss.r;
    s.specular = gloss.rgb;
    s.smoothness = gloss.a;
    s.occlusion = SampleOcclusion(uv);
    s.normalTS = float3(0, 0, 1);
#ifdef _NORMALMAP
    s.normalTS = SampleNormal(uv, _BumpMap, sampler_BumpMap, _BumpScale);
#endif
    s.emission = SampleEmission(uv, _EmissionColor.rgb, _EmissionMap, sampler_EmissionMap);
}
