// ndotl's stand-in for Unity's include of this name, written from what its manual says.
#include "common.hlsl"

#define UNITY_CG_INCLUDED
#define UNITY_PI 3.14159265359
#define UNITY_TWO_PI 6.28318530718
#define UNITY_FOUR_PI 12.56637061436
#define UNITY_INV_HALF_PI 0.636619772367
#define UNITY_HALF_PI 1.57079632679
#define UNITY_INV_PI 0.31830988618
#define UNITY_INV_TWO_PI 0.15915494309
#define UNITY_INV_FOUR_PI 0.07957747155
#define UNITY_SHOULD_SAMPLE_SH 1
#define SCALED_NORMAL v.normal
#define UNITY_OPAQUE_ALPHA(alpha) alpha = 1.0
#define unity_ColorSpaceGrey float4((ndotl_is_linear ? 0.214 : 0.5).xxx, 0.5)
#define unity_ColorSpaceDouble float4((ndotl_is_linear ? 4.5948 : 2.0).xxx, 2.0)
#define unity_ColorSpaceDielectricSpec float4(ndotl_dielectric.xxx, 1 - ndotl_dielectric)

#define UNITY_FOG_COORDS(index)
#define UNITY_CALC_FOG_FACTOR(coordinate) float unityFogFactor = 1
#define UNITY_TRANSFER_FOG(output, position)
#define UNITY_APPLY_FOG(coordinate, color)
#define UNITY_APPLY_FOG_COLOR(coordinate, color, fog)

// A ShadowCaster pass is never drawn, but its code may stand in a CGINCLUDE.
#define V2F_SHADOW_CASTER float4 pos : SV_POSITION
#define TRANSFER_SHADOW_CASTER(output) output.pos = UnityObjectToClipPos(v.vertex);
#define TRANSFER_SHADOW_CASTER_NORMALOFFSET(output) TRANSFER_SHADOW_CASTER(output)
#define SHADOW_CASTER_FRAGMENT(input) return 0;

struct appdata_base {
    float4 vertex : POSITION;
    float3 normal : NORMAL;
    float4 texcoord : TEXCOORD0;
};

struct appdata_tan {
    float4 vertex : POSITION, tangent : TANGENT;
    float3 normal : NORMAL;
    float4 texcoord : TEXCOORD0;
};

struct appdata_full {
    float4 vertex : POSITION, tangent : TANGENT;
    float3 normal : NORMAL;
    float4 texcoord : TEXCOORD0, texcoord1 : TEXCOORD1, texcoord2 : TEXCOORD2, texcoord3 : TEXCOORD3, color : COLOR;
};

struct appdata_img {
    float4 vertex : POSITION;
    float2 texcoord : TEXCOORD0;
};

struct v2f_img {
    float4 pos : SV_POSITION;
    float2 uv : TEXCOORD0;
};

v2f_img vert_img(appdata_img v) {
    v2f_img o = { UnityObjectToClipPos(v.vertex), v.texcoord };
    return o;
}

float4 UnityWorldToClipPos(float3 position) { return mul(unity_MatrixVP, float4(position, 1)); }
float4 UnityViewToClipPos(float3 position) { return mul(UNITY_MATRIX_P, float4(position, 1)); }
float3 UnityWorldToViewPos(float3 position) { return mul(unity_MatrixV, float4(position, 1)); }
float3 UnityObjectToViewPos(float3 position) { return UnityWorldToViewPos(mul(unity_ObjectToWorld, float4(position, 1))); }
float3 UnityObjectToWorldDir(float3 direction) { return normalize(mul((float3x3)unity_ObjectToWorld, direction)); }
float3 UnityWorldToObjectDir(float3 direction) { return normalize(mul((float3x3)unity_WorldToObject, direction)); }
float3 UnityObjectToWorldNormal(float3 normal) { return normalize(mul(normal, (float3x3)unity_WorldToObject)); }

// These directions are not of unit length.
float3 UnityWorldSpaceLightDir(float3 position) { return _WorldSpaceLightPos0.xyz - position * _WorldSpaceLightPos0.w; }
float3 UnityWorldSpaceViewDir(float3 position) { return _WorldSpaceCameraPos - position; }
float3 WorldSpaceLightDir(float4 vertex) { return UnityWorldSpaceLightDir(mul(unity_ObjectToWorld, vertex)); }
float3 WorldSpaceViewDir(float4 vertex) { return UnityWorldSpaceViewDir(mul(unity_ObjectToWorld, vertex)); }
float3 ObjSpaceLightDir(float4 vertex) { return mul(unity_WorldToObject, _WorldSpaceLightPos0) - vertex * _WorldSpaceLightPos0.w; }
float3 ObjSpaceViewDir(float4 vertex) { return mul(unity_WorldToObject, float4(_WorldSpaceCameraPos, 1)) - vertex; }

#define TANGENT_SPACE_ROTATION \
    float3 binormal = v.tangent.w * cross(normalize(v.normal), normalize(v.tangent.xyz)); \
    float3x3 rotation = float3x3(v.tangent.xyz, binormal, v.normal)
#define COMPUTE_EYEDEPTH(depth) depth = -UnityObjectToViewPos(v.vertex).z
#define COMPUTE_DEPTH_01 (-UnityObjectToViewPos(v.vertex).z * _ProjectionParams.w)
#define COMPUTE_VIEW_NORMAL normalize(mul((float3x3)UNITY_MATRIX_IT_MV, v.normal))
#define DECODE_EYEDEPTH(depth) LinearEyeDepth(depth)
#define UNITY_Z_0_FAR_FROM_CLIPSPACE(z) (z)

float3 ShadeSH9(float4 normal) { return ndotl_ambient_light(normal); }
float3 SHEvalLinearL0L1(float4 normal) { return mul(ndotl_channels, normal); }
float3 SHEvalLinearL2(float4 normal) { return 0; }

float3 ShadeVertexLightsFull(float4 vertex, float3 normal, int count, bool has_spots) {
    float3 color = unity_AmbientSky, position = mul(unity_ObjectToWorld, vertex), n = UnityObjectToWorldNormal(normal);
#ifdef NDOTL_VERTEX_LIT
    for (int i = 0; i < min(count, ndotl_forward_count); i++) {
        color += ndotl_light_at(i, position) * max(dot(n, ndotl_way_to_light(i, position)), 0);
    }
#endif
    return color;
}

float3 ShadeVertexLights(float4 vertex, float3 normal) { return ShadeVertexLightsFull(vertex, normal, 4, false); }

float3 Shade4PointLights(
    float4 x, float4 y, float4 z, float3 color0, float3 color1, float3 color2, float3 color3, float4 falloff,
    float3 position, float3 normal
) {
    float3x4 ways = float3x4(x - position.x, y - position.y, z - position.z);
    float4 squares = max(ways[0] * ways[0] + ways[1] * ways[1] + ways[2] * ways[2], 1e-6);
    float4 strengths = max(mul(normal, ways) * rsqrt(squares), 0) / (1 + squares * falloff);
    return mul(strengths, float4x3(color0, color1, color2, color3));
}

float3 UnpackNormalDXT5nm(float4 texel) { return ndotl_unpack_normal(texel, 1); }
float3 UnpackNormalWithScale(float4 texel, float scale) { return ndotl_unpack_normal(texel, scale); }
float3 DecodeHDR(float4 texel, float4 instructions) { return texel.rgb; }
float3 DecodeLightmap(float4 texel) { return 2 * texel.rgb; }
bool IsGammaSpace() { return !ndotl_is_linear; }
float3 GammaToLinearSpace(float3 color) { return ndotl_decode_srgb(color); }
float3 LinearToGammaSpace(float3 color) { return ndotl_encode_gamma(color); }
float GammaToLinearSpaceExact(float value) { return ndotl_decode_srgb(value); }
float LinearToGammaSpaceExact(float value) { return ndotl_encode_gamma(value); }
float LinearRgbToLuminance(float3 color) { return dot(color, float3(0.2126, 0.7152, 0.0722)); }
float Linear01Depth(float z) { return 1 / (_ZBufferParams.x * z + _ZBufferParams.y); }
float LinearEyeDepth(float z) { return 1 / (_ZBufferParams.z * z + _ZBufferParams.w); }
float2 EncodeFloatRG(float x) { return frac(x * float2(1, 255)) - float2(frac(x * 255) / 255, 0); }

float4 EncodeFloatRGBA(float x) {
    float4 digits = frac(x * float4(1, 255, 65025, 16581375));
    return digits - float4(digits.yzw, 0) / 255;
}

float DecodeFloatRG(float2 texel) { return texel.x + texel.y / 255; }
float DecodeFloatRGBA(float4 texel) { return DecodeFloatRG(texel.xy) + DecodeFloatRG(texel.zw) / 65025; }

// The depth is in z and w. The normal, in view space, is a stereographic projection.
void DecodeDepthNormal(float4 texel, out float depth, out float3 normal) {
    float3 point = float3((2 * texel.xy - 1) * 1.7777, 1);
    depth = DecodeFloatRG(texel.zw);
    normal = 2 * point / dot(point, point) - float3(0, 0, 1);
}

float4 ComputeGrabScreenPos(float4 clip) { return ComputeScreenPos(clip); }
float4 ComputeNonStereoScreenPos(float4 clip) { return ComputeScreenPos(clip); }
float2 UnityStereoScreenSpaceUVAdjust(float2 uv, float4 tiling) { return uv * tiling.xy + tiling.zw; }
float2 MultiplyUV(float4x4 m, float2 uv) { return mul(m, float4(uv, 0, 0)); }
float4 UnityPixelSnap(float4 clip) { return clip; }
float4 UnityApplyLinearShadowBias(float4 clip) { return clip; }
float4 UnityClipSpaceShadowCasterPos(float3 vertex, float3 normal) { return UnityObjectToClipPos(vertex); }
float2 TransformViewToProjection(float2 v) { return mul((float2x2)UNITY_MATRIX_P, v); }
float3 TransformViewToProjection(float3 v) { return mul((float3x3)UNITY_MATRIX_P, v); }
float2 ParallaxOffset(float height, float depth, float3 view) { return ParallaxOffset1Step(height, depth, view); }
