// What every program starts with: Unity's macros and variables, made from those of stages/unity/scene.glsl.
//
// Unity is left-handed, so the world and each object are mirrored in Z. View space still looks down -Z.
// A matrix of GLSL reads here as its transpose. A uniform NAME that a shader declares gets ndotl_feeds_NAME.
#include "intrinsics.hlsl"

#define UNITY_VERSION 202230
#define SHADER_API_GLCORE 1
#define SHADER_API_DESKTOP 1
#define SHADER_TARGET 35
#define UNITY_NEAR_CLIP_VALUE (-1.0)
#define UNITY_BRANCH
#define UNITY_FLATTEN
#define UNITY_UNROLL
#define UNITY_LOOP
#define UNITY_INITIALIZE_OUTPUT(type, name) name = (type)0;
#define UNITY_POSITION(name) float4 name : SV_POSITION
#define UNITY_VPOS_TYPE float4
#define UNITY_PROJ_COORD(a) a
#define UNITY_ATTEN_CHANNEL r
#define CBUFFER_START(name)
#define CBUFFER_END

// There is one instance, one eye, and no fog.
#define UNITY_VERTEX_INPUT_INSTANCE_ID
#define UNITY_INSTANCE_ID
#define UNITY_VERTEX_OUTPUT_STEREO
#define UNITY_SETUP_INSTANCE_ID(input)
#define UNITY_TRANSFER_INSTANCE_ID(input, output)
#define UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(output)
#define UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(input)
#define UNITY_INSTANCING_BUFFER_START(name)
#define UNITY_INSTANCING_BUFFER_END(name)
#define UNITY_INSTANCING_CBUFFER_START(name)
#define UNITY_INSTANCING_CBUFFER_END
#define UNITY_DEFINE_INSTANCED_PROP(type, name) type name;
#define UNITY_ACCESS_INSTANCED_PROP(buffer, name) name

#define UNITY_DECLARE_TEX2D(name) Texture2D name; SamplerState sampler##name
#define UNITY_DECLARE_TEX2D_FLOAT(name) UNITY_DECLARE_TEX2D(name)
#define UNITY_DECLARE_TEX2D_HALF(name) UNITY_DECLARE_TEX2D(name)
#define UNITY_DECLARE_TEX2D_NOSAMPLER(name) Texture2D name
#define UNITY_DECLARE_DEPTH_TEXTURE(name) sampler2D name
#define UNITY_DECLARE_TEXCUBE(name) samplerCUBE name
#define UNITY_DECLARE_SCREENSPACE_TEXTURE(name) sampler2D name
#define UNITY_SAMPLE_SCREENSPACE_TEXTURE(name, uv) tex2D(name, uv)
#define UNITY_SAMPLE_TEX2D_LOD(name, uv, level) tex2Dlod(name, float4(uv, 0, level))
#define UNITY_SAMPLE_TEXCUBE_SAMPLER_LOD(name, other, direction, level) ndotl_sample_cube(name, direction, level)
#define UNITY_SAMPLE_TEX2D(name, uv) tex2D(name, uv)
#define UNITY_SAMPLE_TEX2D_SAMPLER(name, other, uv) tex2D(name, uv)
#define UNITY_SAMPLE_TEXCUBE(name, direction) texCUBE(name, direction)
#define UNITY_SAMPLE_TEXCUBE_LOD(name, direction, level) ndotl_sample_cube(name, direction, level)
#define UNITY_ARGS_TEXCUBE(name) samplerCUBE name
#define UNITY_PASS_TEXCUBE(name) name
#define UNITY_PASS_TEXCUBE_SAMPLER(name, other) name
#define SAMPLE_DEPTH_TEXTURE(name, uv) (tex2D(name, uv).r)
#define SAMPLE_DEPTH_TEXTURE_PROJ(name, uv) (tex2Dproj(name, uv).r)
#define UNITY_SAMPLE_DEPTH(value) (value).r

extern float4x4 ndotl_model, ndotl_view, ndotl_view_to_world, ndotl_projection, ndotl_world_to_clip;
extern float3x3 ndotl_normal_matrix;
extern float3 ndotl_camera, ndotl_ambient;
extern float2 ndotl_resolution;
extern float ndotl_handedness, ndotl_time, ndotl_near, ndotl_far;
extern int ndotl_forward_count, ndotl_forward_light;
extern float4 ndotl_forward_vector[9], ndotl_forward_color[9], ndotl_forward_spot[9], ndotl_forward_shape[9];
extern bool ndotl_is_linear, ndotl_has_environment;
float4x4 ndotl_inverse_projection();
float3 ndotl_surface_position();
float ndotl_shadow(int light);
bool ndotl_has_image(samplerCUBE cube);
float4 ndotl_panorama_texel(samplerCUBE cube, float3 direction, float level);
float3 ndotl_environment_diffuse(float3 normal, bool is_shadowed);
float3 ndotl_environment_ambient();
float3 ndotl_environment_glossy(float3 direction, float roughness);

#define NDOTL_MIRROR float4(1, 1, -1, 1)

float4x4 ndotl_mirror_input(float4x4 m) {
    return transpose(float4x4(m[0], m[1], -m[2], m[3]));
}

float4x4 ndotl_mirror_output(float4x4 m) {
    return float4x4(m[0], m[1], -m[2], m[3]);
}

float4x4 ndotl_inverse_model() {
    float3x3 m = ndotl_normal_matrix;
    float3 shift = -mul(m, ndotl_model[3].xyz);
    return transpose(float4x4(m[0], shift.x, m[1], shift.y, m[2], shift.z, 0, 0, 0, 1));
}

static float4x4 unity_ObjectToWorld = ndotl_mirror_output(ndotl_mirror_input(ndotl_model));
static float4x4 unity_WorldToObject = ndotl_mirror_output(ndotl_mirror_input(ndotl_inverse_model()));
static float4x4 unity_MatrixV = ndotl_mirror_input(ndotl_view);
static float4x4 unity_MatrixInvV = ndotl_mirror_output(transpose(ndotl_view_to_world));
static float4x4 unity_MatrixVP = ndotl_mirror_input(ndotl_world_to_clip);
static float4x4 unity_CameraProjection = transpose(ndotl_projection);
static float4x4 unity_CameraInvProjection = transpose(ndotl_inverse_projection());
static float4x4 unity_WorldToCamera = ndotl_mirror_output(unity_MatrixV);
static float4x4 unity_CameraToWorld = ndotl_mirror_output(ndotl_mirror_input(ndotl_view_to_world));
static float4 unity_WorldTransformParams = float4(0, 0, 0, ndotl_handedness);
static float4 unity_Scale = 1;

#define _Object2World unity_ObjectToWorld
#define _World2Object unity_WorldToObject
#define UNITY_MATRIX_M unity_ObjectToWorld
#define UNITY_MATRIX_I_M unity_WorldToObject
#define UNITY_MATRIX_V unity_MatrixV
#define UNITY_MATRIX_I_V unity_MatrixInvV
#define UNITY_MATRIX_P unity_CameraProjection
#define UNITY_MATRIX_I_P unity_CameraInvProjection
#define UNITY_MATRIX_I_VP mul(unity_MatrixInvV, unity_CameraInvProjection)
#define UNITY_MATRIX_VP unity_MatrixVP
#define UNITY_MATRIX_MV mul(unity_MatrixV, unity_ObjectToWorld)
#define UNITY_MATRIX_MVP mul(unity_MatrixVP, unity_ObjectToWorld)
#define UNITY_MATRIX_T_MV transpose(UNITY_MATRIX_MV)
#define UNITY_MATRIX_IT_MV transpose(mul(unity_WorldToObject, unity_MatrixInvV))

static float3 _WorldSpaceCameraPos = ndotl_camera * NDOTL_MIRROR;
static float4 _ProjectionParams = float4(1, ndotl_near, ndotl_far, 1 / ndotl_far);
static float4 _ScreenParams = float4(ndotl_resolution, 1 + 1 / ndotl_resolution);
static float4 _ZBufferParams = float4(1 - ndotl_far / ndotl_near, ndotl_far / ndotl_near, 1 / ndotl_far - 1 / ndotl_near, 1 / ndotl_near);
static float4 unity_OrthoParams = float4(1 / ndotl_projection._m00, 1 / ndotl_projection._m11, 0, ndotl_projection._m33);
static float4 _Time = ndotl_time * float4(0.05, 1, 2, 3);
static float4 _SinTime = sin(ndotl_time * float4(0.125, 0.25, 0.5, 1));
static float4 _CosTime = cos(ndotl_time * float4(0.125, 0.25, 0.5, 1));
static float4 unity_DeltaTime = float4(1.0 / 60, 60, 1.0 / 60, 60);

static float4 _WorldSpaceLightPos0 = ndotl_forward_vector[ndotl_forward_light] * NDOTL_MIRROR;
static float4 ndotl_feeds_WorldSpaceLightPos0 = _WorldSpaceLightPos0;
static float4 ndotl_feeds_LightColor0 = float4(ndotl_forward_color[ndotl_forward_light].rgb, 1);

// A pass whose LightMode is Vertex gets every light, in view space. In forward rendering, none is left for the vertices.
#ifdef NDOTL_VERTEX_LIT
#define NDOTL_EACH_LIGHT(f) { f(0), f(1), f(2), f(3), f(4), f(5), f(6), f(7) }
float4 ndotl_light_in_view(int i) { return mul(ndotl_forward_vector[i], ndotl_view); }
float4 ndotl_spot_in_view(int i) { return mul(float4(-ndotl_forward_spot[i].xyz, 0), ndotl_view); }
float4 ndotl_light_color(int i) { return float4(ndotl_forward_color[i].rgb, 1) * (i < ndotl_forward_count); }

// A spot light's dark cosine and the slope of its fading, the falloff, and the square of the range.
float4 ndotl_light_fading(int i) {
    float dark = ndotl_forward_spot[i].w, slope = 1 / max(ndotl_forward_shape[i].y - dark, 1e-7);
    return float4(dark < -1 ? float2(-1, 1) : float2(dark, slope), ndotl_forward_color[i].a, 1e20);
}

static float4 unity_LightPosition[8] = NDOTL_EACH_LIGHT(ndotl_light_in_view);
static float4 unity_SpotDirection[8] = NDOTL_EACH_LIGHT(ndotl_spot_in_view);
static float4 unity_LightColor[8] = NDOTL_EACH_LIGHT(ndotl_light_color);
static float4 unity_LightAtten[8] = NDOTL_EACH_LIGHT(ndotl_light_fading);
#else
static float4 unity_LightPosition[8], unity_SpotDirection[8], unity_LightColor[8], unity_LightAtten[8];
#endif
static float4 unity_4LightPosX0, unity_4LightPosY0, unity_4LightPosZ0, unity_4LightAtten0;

// There are no light maps, and there is no fog.
static float4 unity_ProbesOcclusion = 1, unity_OcclusionMaskSelector = float4(1, 0, 0, 0), unity_ShadowFadeCenterAndType, unity_Lightmap_HDR;
static float4 unity_LODFade = 1, unity_ProbeVolumeParams, unity_LightColor0, unity_LightColor1, unity_LightColor2, unity_LightColor3;
sampler2D unity_Lightmap, unity_LightmapInd, unity_ShadowMask;
static float4 unity_LightmapST, unity_DynamicLightmapST, unity_FogColor, unity_FogParams, _LightShadowData;

// The reflection probe is infinitely far away, and holds plain colours.
samplerCUBE unity_SpecCube0, unity_SpecCube1;
SamplerState samplerunity_SpecCube0;
static float4 unity_SpecCube0_HDR = float4(1, 1, 0, 0), unity_SpecCube1_HDR = float4(1, 1, 0, 0);
static float4 unity_SpecCube0_BoxMin = float4(-1e4, -1e4, -1e4, 1), unity_SpecCube0_BoxMax = 1e4, unity_SpecCube0_ProbePosition;
static float4 unity_SpecCube1_BoxMin = float4(-1e4, -1e4, -1e4, 1), unity_SpecCube1_BoxMax = 1e4, unity_SpecCube1_ProbePosition;
#define UNITY_SPECCUBE_LOD_STEPS 6

float3 ndotl_unit(float3 v) {
    return v * rsqrt(max(dot(v, v), 1e-20));
}

float3 ndotl_ambient_light(float3 normal, bool is_shadowed = true) {
    return ndotl_ambient + ndotl_environment_diffuse(ndotl_unit(normal) * NDOTL_MIRROR, is_shadowed);
}

float3 ndotl_ambient_along(float x, float y, float z) { return ndotl_ambient_light(float3(x, y, z), false); }

// The ambient light as a linear function of the normal, for lessons that read the spherical harmonics themselves.
float4x3 ndotl_harmonics() {
    float3x3 ahead = { ndotl_ambient_along(1, 0, 0), ndotl_ambient_along(0, 1, 0), ndotl_ambient_along(0, 0, 1) };
    float3x3 behind = { ndotl_ambient_along(-1, 0, 0), ndotl_ambient_along(0, -1, 0), ndotl_ambient_along(0, 0, -1) };
    float3x3 slopes = 0.5 * (ahead - behind);
    return float4x3(slopes[0], slopes[1], slopes[2], mul(float3(1, 1, 1), ahead + behind) / 6);
}

static float3x4 ndotl_channels = transpose(ndotl_harmonics());
static float4 unity_SHAr = ndotl_channels[0], unity_SHAg = ndotl_channels[1], unity_SHAb = ndotl_channels[2];
static float4 unity_SHBr, unity_SHBg, unity_SHBb, unity_SHC;

static float4 unity_AmbientSky = float4(ndotl_ambient + ndotl_environment_ambient(), 1), unity_AmbientEquator = unity_AmbientSky, unity_AmbientGround = unity_AmbientSky;
static float4 glstate_lightmodel_ambient = 0.5 * unity_AmbientSky;
#define UNITY_LIGHTMODEL_AMBIENT unity_AmbientSky

float3 ndotl_reflection(float3 direction, float roughness) {
    return ndotl_ambient + ndotl_environment_glossy(ndotl_unit(direction) * NDOTL_MIRROR, roughness);
}

// Blue above and grey below, with the main light as its sun. The level blurs the horizon and the sun.
float3 ndotl_plain_sky(float3 direction, float level) {
    float blur = 0.01 + 0.02 * level * level, to_sun = dot(direction, ndotl_forward_vector[0].xyz);
    float3 above = lerp(float3(0.74, 0.8, 0.84), float3(0.3, 0.44, 0.68), sqrt(saturate(direction.y)));
    float3 color = lerp(float3(0.36, 0.34, 0.32), above, smoothstep(-blur, blur, direction.y));
    float3 sun = ndotl_forward_color[0].rgb;
    color *= 0.6 + sun * 0.25 * (1 + to_sun);
    return (ndotl_is_linear ? pow(color, 2.2) : color) + sun * exp2((to_sun - 1) / blur) * 0.01 / blur;
}

// With no image of its own, a cube map shows the environment. With neither, the probe, whose one texel is black, has
// the ambient colour, and any other shows a plain sky.
float4 ndotl_sample_cube(samplerCUBE cube, float3 direction, float level) {
    float3 unit = ndotl_unit(direction) * NDOTL_MIRROR;
    float4 texel = ndotl_panorama_texel(cube, unit, max(level, 0));
    if (ndotl_has_image(cube)) return texel;
    if (texel.r > 0 && !ndotl_has_environment) return float4(ndotl_plain_sky(unit, level), 1);
    return float4(ndotl_reflection(direction, saturate(level / UNITY_SPECCUBE_LOD_STEPS)), 1);
}

float4 texCUBE(samplerCUBE cube, float3 direction) { return ndotl_sample_cube(cube, direction, 0); }
float4 texCUBElod(samplerCUBE cube, float4 direction) { return ndotl_sample_cube(cube, direction.xyz, direction.w); }
float4 texCUBEbias(samplerCUBE cube, float4 direction) { return texCUBElod(cube, direction); }

float ndotl_spot_fade(int light, float cosine) {
    float dark = ndotl_forward_spot[light].w;
    return smoothstep(0.0, 1.0, (cosine - dark) / max(ndotl_forward_shape[light].y - dark, 1e-7));
}

// How a light dims with distance and across its cone. It is the scene's own rule, so that all views agree.
float ndotl_falloff(int light, float3 position) {
    float4 source = ndotl_forward_vector[light];
    float3 way = position * NDOTL_MIRROR * source.w - source.xyz;
    float fade = ndotl_spot_fade(light, dot(ndotl_unit(way), ndotl_forward_spot[light].xyz));
    return saturate(fade / (1 + ndotl_forward_color[light].a * dot(way, way)));
}

float3 ndotl_way_to_light(int light, float3 position) {
    return ndotl_unit(ndotl_forward_vector[light].xyz * NDOTL_MIRROR - position * ndotl_forward_vector[light].w);
}

float3 ndotl_light_at(int light, float3 position) {
    return ndotl_forward_color[light].rgb * ndotl_falloff(light, position);
}

// x is red times alpha, so that both of Unity's encodings work.
float3 ndotl_unpack_normal(float4 texel, float scale) {
    float2 xy = (float2(texel.r * texel.a, texel.g) * 2 - 1) * scale;
    return float3(xy, sqrt(1 - saturate(dot(xy, xy))));
}

float2 UnityStereoTransformScreenSpaceTex(float2 uv) { return uv; }

float4 UnityObjectToClipPos(float3 position) {
    return mul(unity_MatrixVP, mul(unity_ObjectToWorld, float4(position, 1)));
}
