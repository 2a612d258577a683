// The camera's textures in the Universal Render Pipeline. ndotl fills none, and warns of a shader that reads one.
#include "urp-core.hlsl"

Texture2D _CameraDepthTexture, _CameraOpaqueTexture, _CameraNormalsTexture;
SamplerState sampler_CameraDepthTexture, sampler_CameraOpaqueTexture, sampler_CameraNormalsTexture;

float SampleSceneDepth(float2 uv) { return tex2D(_CameraDepthTexture, uv).r; }
float3 SampleSceneNormals(float2 uv) { return tex2D(_CameraNormalsTexture, uv).xyz; }
float3 SampleSceneColor(float2 uv) { return tex2D(_CameraOpaqueTexture, uv).rgb; }
