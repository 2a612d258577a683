// ndotl's stand-in for the Universal Render Pipeline's SurfaceInput.hlsl.
#include "urp-lighting.hlsl"

Texture2D _BaseMap, _BumpMap, _EmissionMap;
SamplerState sampler_BaseMap, sampler_BumpMap, sampler_EmissionMap;

float Alpha(float texel, float4 color, float cutoff) {
    AlphaDiscard(texel * color.a, cutoff);
    return texel * color.a;
}

float4 SampleAlbedoAlpha(float2 uv, Texture2D map, SamplerState state) { return map.Sample(state, uv); }
float3 SampleNormal(float2 uv, Texture2D map, SamplerState state, float scale = 1) { return UnpackNormalScale(map.Sample(state, uv), scale); }

float3 SampleEmission(float2 uv, float3 color, Texture2D map, SamplerState state) {
#ifdef _EMISSION
    return color * map.Sample(state, uv).rgb;
#else
    return 0;
#endif
}
