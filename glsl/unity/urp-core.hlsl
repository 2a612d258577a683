// ndotl's stand-in for the Universal Render Pipeline's Core.hlsl, written from what its manual says.
#include "common.hlsl"

#define PI 3.14159265359
#define TWO_PI 6.28318530718
#define HALF_PI 1.57079632679
#define FOUR_PI 12.56637061436
#define INV_PI 0.31830988618
#define INV_TWO_PI 0.15915494309
#define INV_FOUR_PI 0.07957747155
#define FLT_EPS 5.960464478e-8
#define FLT_MIN 1.175494351e-38
#define FLT_MAX 3.402823466e+38
#define HALF_MIN 6.103515625e-5
#define HALF_MIN_SQRT 0.0078125
#define HALF_EPS 4.8828125e-4
#define REAL_MIN FLT_MIN
#define REAL_EPS FLT_EPS
#define REAL_MAX FLT_MAX
#define UNITY_RAW_FAR_CLIP_VALUE 1.0
#define HALF_MAX 65504.0
#define ZERO_INITIALIZE(type, name) name = (type)0;
#define FRONT_FACE_TYPE float
#define FRONT_FACE_SEMANTIC VFACE
#define IS_FRONT_VFACE(facing, front, back) ((facing) > 0 ? (front) : (back))

#define TEXTURE2D(name) Texture2D name
#define TEXTURE2D_X(name) Texture2D name
#define TEXTURE3D(name) Texture3D name
#define TEXTURECUBE(name) TextureCube name
#define TEXTURE2D_HALF(name) Texture2D name
#define TEXTURE2D_FLOAT(name) Texture2D name
#define TEXTURE2D_X_FLOAT(name) Texture2D name
#define SAMPLER(name) SamplerState name
#define TEXTURECUBE_PARAM(name, state) TextureCube name, SamplerState state
#define TEXTURECUBE_ARGS(name, state) name, state
#define LOAD_TEXTURE2D(name, texel) name.Load(int3(texel, 0))
#undef SAMPLE_DEPTH_TEXTURE
#define SAMPLE_DEPTH_TEXTURE(name, state, uv) name.Sample(state, uv).r
#define TEXTURE2D_PARAM(name, state) Texture2D name, SamplerState state
#define TEXTURE2D_ARGS(name, state) name, state
#define SAMPLE_TEXTURE2D(name, state, uv) name.Sample(state, uv)
#define SAMPLE_TEXTURE2D_X(name, state, uv) name.Sample(state, uv)
#define SAMPLE_TEXTURE2D_LOD(name, state, uv, level) name.SampleLevel(state, uv, level)
#define SAMPLE_TEXTURE2D_BIAS(name, state, uv, bias) name.SampleBias(state, uv, bias)
#define SAMPLE_TEXTURE2D_GRAD(name, state, uv, across, up) name.SampleGrad(state, uv, across, up)
#define SAMPLE_TEXTURE3D(name, state, uvw) name.Sample(state, uvw)
#define SAMPLE_TEXTURE3D_LOD(name, state, uvw, level) tex3Dlod(name, float4(uvw, level))
#define SAMPLE_TEXTURECUBE(name, state, direction) name.Sample(state, direction)
#define SAMPLE_TEXTURECUBE_LOD(name, state, direction, level) name.SampleLevel(state, direction, level)
SamplerState sampler_LinearClamp, sampler_LinearRepeat, sampler_PointClamp, sampler_PointRepeat;

static float4 _MainLightPosition = ndotl_forward_vector[0] * NDOTL_MIRROR;
static float4 _MainLightColor = float4(ndotl_forward_color[0].rgb, 1);
static float4 _MainLightOcclusionProbes, unity_LightData = float4(0, ndotl_forward_count - 1, 1, 0);
static float4 _AdditionalLightsCount = ndotl_forward_count - 1;
static float4 _GlossyEnvironmentColor = unity_AmbientSky;
static float4 _TimeParameters = float4(ndotl_time, sin(ndotl_time), cos(ndotl_time), 0);
static float4 _ScaledScreenParams = _ScreenParams;

struct VertexPositionInputs { float3 positionWS, positionVS; float4 positionCS, positionNDC; };
struct VertexNormalInputs { float3 tangentWS, bitangentWS, normalWS; };

struct InputData {
    float3 positionWS;
    float4 positionCS;
    float3 normalWS, viewDirectionWS;
    float4 shadowCoord;
    float fogCoord;
    float3 vertexLighting, bakedGI;
    float2 normalizedScreenSpaceUV;
    float4 shadowMask;
    float3x3 tangentToWorld;
};

float4x4 GetObjectToWorldMatrix() { return unity_ObjectToWorld; }
float4x4 GetWorldToObjectMatrix() { return unity_WorldToObject; }
float4x4 GetWorldToViewMatrix() { return unity_MatrixV; }
float4x4 GetWorldToHClipMatrix() { return unity_MatrixVP; }
float4x4 GetViewToHClipMatrix() { return UNITY_MATRIX_P; }
float GetOddNegativeScale() { return ndotl_handedness; }
float3 GetCameraPositionWS() { return _WorldSpaceCameraPos; }
float3 GetCurrentViewPosition() { return _WorldSpaceCameraPos; }
float3 GetViewForwardDir() { return -unity_MatrixV[2].xyz; }
float3 GetAbsolutePositionWS(float3 position) { return position; }
float3 GetCameraRelativePositionWS(float3 position) { return position; }
float4 GetScaledScreenParams() { return _ScreenParams; }
bool IsPerspectiveProjection() { return unity_OrthoParams.w == 0; }
float3 SafeNormalize(float3 v) { return ndotl_unit(v); }
float3 NormalizeNormalPerVertex(float3 normal) { return ndotl_unit(normal); }
float3 NormalizeNormalPerPixel(float3 normal) { return ndotl_unit(normal); }
float3 ndotl_unit_if(bool is_wanted, float3 v) { return is_wanted ? ndotl_unit(v) : v; }

float3 TransformObjectToWorld(float3 position) { return mul(unity_ObjectToWorld, float4(position, 1)); }
float3 TransformWorldToObject(float3 position) { return mul(unity_WorldToObject, float4(position, 1)); }
float3 TransformWorldToView(float3 position) { return mul(unity_MatrixV, float4(position, 1)); }
float3 TransformViewToWorld(float3 position) { return mul(unity_MatrixInvV, float4(position, 1)); }
float4 TransformObjectToHClip(float3 position) { return UnityObjectToClipPos(position); }
float4 TransformWorldToHClip(float3 position) { return mul(unity_MatrixVP, float4(position, 1)); }
float4 TransformWViewToHClip(float3 position) { return mul(UNITY_MATRIX_P, float4(position, 1)); }
float3 TransformObjectToWorldDir(float3 v, bool unit = true) { return ndotl_unit_if(unit, mul((float3x3)unity_ObjectToWorld, v)); }
float3 TransformWorldToObjectDir(float3 v, bool unit = true) { return ndotl_unit_if(unit, mul((float3x3)unity_WorldToObject, v)); }
float3 TransformWorldToViewDir(float3 v, bool unit = false) { return ndotl_unit_if(unit, mul((float3x3)unity_MatrixV, v)); }
float3 TransformViewToWorldDir(float3 v, bool unit = false) { return ndotl_unit_if(unit, mul((float3x3)unity_MatrixInvV, v)); }
float3 TransformWorldToViewNormal(float3 n, bool unit = false) { return TransformWorldToViewDir(n, unit); }
float3 TransformWorldToHClipDir(float3 v, bool unit = false) { return ndotl_unit_if(unit, mul((float3x3)unity_MatrixVP, v)); }
float3 TransformObjectToWorldNormal(float3 n, bool unit = true) { return ndotl_unit_if(unit, mul(n, (float3x3)unity_WorldToObject)); }
float3 TransformWorldToObjectNormal(float3 n, bool unit = true) { return ndotl_unit_if(unit, mul(n, (float3x3)unity_ObjectToWorld)); }
float3 TransformTangentToWorld(float3 v, float3x3 frame, bool unit = false) { return ndotl_unit_if(unit, mul(v, frame)); }
float3 TransformWorldToTangent(float3 v, float3x3 frame) { return mul(frame, v); }
float3 TransformTangentToWorldDir(float3 v, float3x3 frame, bool unit = false) { return ndotl_unit_if(unit, mul(v, frame)); }
float3 TransformWorldToTangentDir(float3 v, float3x3 frame, bool unit = false) { return ndotl_unit_if(unit, mul(frame, v)); }
float3 TransformObjectToTangent(float3 v, float3x3 frame) { return mul(frame, TransformObjectToWorldNormal(v, false)); }
float3 GetObjectSpaceNormalizeViewDir(float3 position) { return normalize(TransformWorldToObject(_WorldSpaceCameraPos) - position); }
float3 GetWorldSpaceViewDir(float3 position) { return _WorldSpaceCameraPos - position; }
float3 GetWorldSpaceNormalizeViewDir(float3 position) { return normalize(_WorldSpaceCameraPos - position); }
float2 GetNormalizedScreenSpaceUV(float2 pixel) { return pixel / _ScreenParams.xy; }

float3x3 CreateTangentToWorld(float3 normal, float3 tangent, float side) {
    return float3x3(tangent, cross(normal, tangent) * side * ndotl_handedness, normal);
}

VertexPositionInputs GetVertexPositionInputs(float3 position) {
    float3 world = TransformObjectToWorld(position);
    float4 clip = TransformWorldToHClip(world);
    VertexPositionInputs all = { world, TransformWorldToView(world), clip, ComputeScreenPos(clip) };
    return all;
}

VertexNormalInputs GetVertexNormalInputs(float3 normal) {
    VertexNormalInputs all = { 1, 0, 0, 0, 1, 0, TransformObjectToWorldNormal(normal) };
    return all;
}

VertexNormalInputs GetVertexNormalInputs(float3 normal, float4 tangent) {
    float3x3 frame = CreateTangentToWorld(TransformObjectToWorldNormal(normal), TransformObjectToWorldDir(tangent), tangent.w);
    VertexNormalInputs all = { frame[0], frame[1], frame[2] };
    return all;
}

float3 GetViewDirectionTangentSpace(float4 tangent, float3 normal, float3 view) {
    return mul(CreateTangentToWorld(normalize(normal), normalize(tangent.xyz), tangent.w), view);
}

float3 UnpackNormalScale(float4 texel, float scale) { return ndotl_unpack_normal(texel, scale); }
float3 BlendNormal(float3 a, float3 b) { return normalize(float3(a.xy + b.xy, a.z * b.z)); }
float3 UnpackNormalRGB(float4 texel, float scale = 1) { return (2 * texel.rgb - 1) * float3(scale, scale, 1); }

// Barre-Brisebois and Hill, "Blending in Detail" (2012).
float3 BlendNormalRNM(float3 base, float3 detail) {
    float3 t = base + float3(0, 0, 1), u = detail * float3(-1, -1, 1);
    return t * dot(t, u) / t.z - u;
}

float2 ParallaxMapping(Texture2D map, SamplerState state, float3 view, float depth, float2 uv) {
    return ParallaxOffset1Step(map.Sample(state, uv).g, depth, view);
}

float3 RgbToHsv(float3 c) {
    float high = max(c.r, max(c.g, c.b)), span = high - min(c.r, min(c.g, c.b));
    float3 sixths = (c.gbr - c.brg) / max(span, 1e-6) + float3(0, 2, 4);
    return float3(frac((high == c.r ? sixths.r : high == c.g ? sixths.g : sixths.b) / 6), span / max(high, 1e-6), high);
}

float3 HsvToRgb(float3 c) { return c.z * lerp(1, saturate(abs(6 * frac(c.x + float3(3, 2, 1) / 3) - 3) - 1), c.y); }
float3 FastSRGBToLinear(float3 color) { return ndotl_decode_srgb(color); }
float3 FastLinearToSRGB(float3 color) { return ndotl_encode_gamma(color); }
float3 SRGBToLinear(float3 color) { return ndotl_decode_srgb(color); }
float3 LinearToSRGB(float3 color) { return ndotl_encode_gamma(color); }
float Linear01Depth(float z, float4 factors) { return 1 / (factors.x * z + factors.y); }
float LinearEyeDepth(float z, float4 factors) { return 1 / (factors.z * z + factors.w); }
genType PositivePow(genType x, genType power) { return pow(max(abs(x), FLT_EPS), power); }
genType Sq(genType x) { return x * x; }
genType Pow4(genType x) { return x * x * x * x; }
genType Max3(genType a, genType b, genType c) { return max(a, max(b, c)); }
genType Min3(genType a, genType b, genType c) { return min(a, min(b, c)); }
float DegToRad(float angle) { return radians(angle); }
float RadToDeg(float angle) { return degrees(angle); }
float PerceptualSmoothnessToPerceptualRoughness(float smoothness) { return 1 - smoothness; }
float PerceptualRoughnessToRoughness(float roughness) { return roughness * roughness; }
float PerceptualSmoothnessToRoughness(float smoothness) { return Sq(1 - smoothness); }
float RoughnessToPerceptualRoughness(float roughness) { return sqrt(roughness); }
float ClampNdotV(float NoV) { return max(NoV, 1e-4); }
float Remap(float low, float high, float new_low, float new_high, float x) { return lerp(new_low, new_high, (x - low) / (high - low)); }
genType SafePositivePow(genType x, genType power) { return PositivePow(x, power); }
genType SafeSqrt(genType x) { return sqrt(max(x, 0)); }
genType Smoothstep01(genType x) { return x * x * (3 - 2 * x); }
float LerpWhiteTo(float value, float t) { return lerp(1, value, t); }
float3 LerpWhiteTo(float3 color, float t) { return lerp(1, color, t); }
float3 F_Schlick(float3 head_on, float grazing, float cosine) { return lerp(head_on, grazing, ndotl_fifth_power(1 - cosine)); }
float3 F_Schlick(float3 head_on, float cosine) { return F_Schlick(head_on, 1, cosine); }
float D_GGX(float NoH, float alpha) { return INV_PI * Sq(alpha / (Sq(NoH) * (Sq(alpha) - 1) + 1)); }
float3 ShiftTangent(float3 tangent, float3 normal, float shift) { return normalize(tangent + normal * shift); }

void AlphaDiscard(float alpha, float cutoff, float offset = 0) {
#ifdef _ALPHATEST_ON
    clip(alpha - cutoff + offset);
#endif
}

float OutputAlpha(float alpha, float is_transparent = 0) { return is_transparent > 0 ? alpha : 1; }
bool IsSurfaceTypeTransparent(float surface) { return surface > 0; }
float InitializeInputDataFog(float4 position, float fog) { return 0; }
float ComputeFogIntensity(float fog) { return 1; }
float3 MixFogColor(float3 color, float3 fog_color, float fog) { return color; }
float ComputeFogFactor(float z) { return 0; }
float3 MixFog(float3 color, float fog) { return color; }
