// The names that three.js declares before a ShaderMaterial's text. An export keeps clear of them, and is compiled
// behind them as a check. They are no part of it.
precision highp float;

#define SHADER_TYPE ShaderMaterial
#define SHADER_NAME
#define DOUBLE_SIDED
#define OPAQUE

uniform mat4 viewMatrix;
uniform vec3 cameraPosition;
uniform bool isOrthographic;
#ifdef NDOTL_VERTEX
uniform mat4 modelMatrix, modelViewMatrix, projectionMatrix, instanceMatrix;
uniform mat3 normalMatrix;
uniform vec3 position, normal, color, instanceColor;
uniform vec2 uv;
#else
#define saturate(x) clamp(x, 0.0, 1.0)

uniform float toneMappingExposure;
uniform mat3 LINEAR_REC2020_TO_LINEAR_SRGB, LINEAR_SRGB_TO_LINEAR_REC2020;

vec3 toneMapping(vec3 c) { return c; }
vec3 LinearToneMapping(vec3 c) { return c; }
vec3 ReinhardToneMapping(vec3 c) { return c; }
vec3 CineonToneMapping(vec3 c) { return c; }
vec3 RRTAndODTFit(vec3 c) { return c; }
vec3 ACESFilmicToneMapping(vec3 c) { return c; }
vec3 agxDefaultContrastApprox(vec3 c) { return c; }
vec3 AgXToneMapping(vec3 c) { return c; }
vec3 NeutralToneMapping(vec3 c) { return c; }
vec3 CustomToneMapping(vec3 c) { return c; }
vec4 linearToOutputTexel(vec4 c) { return c; }
vec4 LinearTransferOETF(vec4 c) { return c; }
vec4 sRGBTransferEOTF(vec4 c) { return c; }
vec4 sRGBTransferOETF(vec4 c) { return c; }
float luminance(vec3 c) { return c.g; }
#endif
