// ndotl's stand-in for the Universal Render Pipeline's Shadows.hlsl. Shadows are traced, so they need no coordinates.
#include "urp-core.hlsl"

#define MAIN_LIGHT_CALCULATE_SHADOWS
#define REQUIRES_WORLD_SPACE_POS_INTERPOLATOR
#define SAMPLE_TEXTURE2D_SHADOW(map, state, coordinate) ndotl_shadow(0)
#define BEYOND_SHADOW_FAR(coordinate) false
#define SAMPLE_SHADOWMASK(uv) float4(1, 1, 1, 1)

float4 TransformWorldToShadowCoord(float3 position) { return float4(position, 1); }
float4 GetShadowCoord(VertexPositionInputs inputs) { return float4(inputs.positionWS, 1); }
float MainLightRealtimeShadow(float4 coordinate) { return ndotl_shadow(0); }
float AdditionalLightRealtimeShadow(int index, float3 position, float3 direction = 0) { return ndotl_shadow(index + 1); }
float GetMainLightShadowFade(float3 position) { return 0; }
float3 ApplyShadowBias(float3 position, float3 normal, float3 light) { return position; }
float MainLightShadow(float4 coordinate, float3 position, float4 mask, float4 channels) { return ndotl_shadow(0); }
float AdditionalLightShadow(int index, float3 position, float3 direction, float4 mask, float4 channels) { return ndotl_shadow(index + 1); }
float GetAdditionalLightShadowFade(float3 position) { return 0; }
float GetShadowFade(float3 position) { return 0; }
float GetMainLightShadowStrength() { return 1; }
float ComputeCascadeIndex(float3 position) { return 0; }
float4 CalculateShadowMask(InputData input) { return 1; }

// The main light's shadow map is only a name, and sampling it traces that light.
struct ShadowSamplingData { float4 shadowmapSize; };
struct ndotl_ShadowMap { int unused; };
static ndotl_ShadowMap _MainLightShadowmapTexture;
SamplerState sampler_MainLightShadowmapTexture, sampler_LinearClampCompare;
static float4 _MainLightShadowParams = float4(1, 0, 0, 0);

ShadowSamplingData GetMainLightShadowSamplingData() { return (ShadowSamplingData)1; }
float4 GetMainLightShadowParams() { return _MainLightShadowParams; }

float SampleShadowmap(
    ndotl_ShadowMap map, SamplerState state, float4 coordinate, ShadowSamplingData data, float4 strength, bool divides = true
) {
    return lerp(1, ndotl_shadow(0), strength.x);
}
