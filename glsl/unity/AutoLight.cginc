// ndotl's stand-in for Unity's include of this name. Shadows are traced, so they need no coordinates.
#include "UnityCG.cginc"

#define SHADOW_COORDS(index)
#define UNITY_SHADOW_COORDS(index)
#define LIGHTING_COORDS(first, second)
#define UNITY_LIGHTING_COORDS(first, second)
#define DECLARE_LIGHT_COORDS(index)
#define TRANSFER_SHADOW(output)
#define UNITY_TRANSFER_SHADOW(output, uv)
#define UNITY_TRANSFER_LIGHTING(output, uv)
#define TRANSFER_VERTEX_TO_FRAGMENT(output)
#define COMPUTE_LIGHT_COORDS(output)
#define SHADOW_ATTENUATION(input) ndotl_shadow(ndotl_forward_light)
#define UNITY_SHADOW_ATTENUATION(input, position) ndotl_shadow(ndotl_forward_light)
#define LIGHT_ATTENUATION(input) ndotl_attenuation(ndotl_surface_position() * NDOTL_MIRROR)
#define UNITY_LIGHT_ATTENUATION(name, input, position) fixed name = ndotl_attenuation(position);

float ndotl_attenuation(float3 position) {
    return ndotl_falloff(ndotl_forward_light, position) * ndotl_shadow(ndotl_forward_light);
}

// Lessons read Unity's table of falloff themselves, at the squared distance in the light's space. Here that table is
// the function 1 / (1 + 25 q), and the light's space is scaled so that it gives the scene's falloff.
float4x4 ndotl_world_to_light() {
    float4 spot = ndotl_forward_spot[ndotl_forward_light] * NDOTL_MIRROR;
    float3 across = normalize(cross(abs(spot.y) < 0.9 ? float3(0, 1, 0) : float3(1, 0, 0), spot.xyz));
    float scale = sqrt(max(ndotl_forward_color[ndotl_forward_light].a, 1e-8) / 25);
    float3x3 m = scale * float3x3(across, cross(spot.xyz, across), spot.xyz);
    float3 shift = -mul(m, _WorldSpaceLightPos0.xyz);
    float4 depth = float4(m[2], shift.z);
#ifdef SPOT
    float4 last = depth * 2 * sqrt(1 - spot.w * spot.w) / spot.w;
#else
    float4 last = float4(0, 0, 0, 1);
#endif
    return float4x4(m[0], shift.x, m[1], shift.y, depth, last);
}

static float4x4 unity_WorldToLight = ndotl_world_to_light();
static float4x4 ndotl_feeds_unity_WorldToLight = unity_WorldToLight;
#define _LightMatrix0 unity_WorldToLight

struct ndotl_FalloffTable { int unused; };
struct ndotl_Cookie { int unused; };

float4 tex2D(ndotl_FalloffTable table, float2 q) { return 1 / (1 + 25 * q.x); }

float4 tex2D(ndotl_Cookie cookie, float2 uv) {
    float edge = ndotl_forward_spot[ndotl_forward_light].w;
    float2 slope = (2 * uv - 1) * sqrt(1 - edge * edge) / edge;
    return ndotl_spot_fade(ndotl_forward_light, rsqrt(1 + dot(slope, slope)));
}

#ifdef SPOT
static ndotl_Cookie _LightTexture0;
#else
static ndotl_FalloffTable _LightTexture0;
#endif
static ndotl_FalloffTable _LightTextureB0;
