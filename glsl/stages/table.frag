// One level of one face of a table that image-based lighting reads.
// Karis, "Real Shading in Unreal Engine 4" (2013), has the prefiltered map and the table of the split sum.
#include "light/panorama.glsl"
#include "light/sampling.glsl"
#include "srgb.glsl"

#define NDOTL_RADIANCE 0
#define NDOTL_PICTURE 1
#define NDOTL_SKY 2
#define NDOTL_IRRADIANCE 3
#define NDOTL_PREFILTERED 4
#define NDOTL_BRDF 5

uniform mat3 ndotl_face;  // From the face's clip space, at z = 1, to a direction
uniform vec3 ndotl_level; // Its side in texels; its roughness; what turns a texel of the source into radiance
#if NDOTL_TABLE == NDOTL_PREFILTERED
uniform samplerCube ndotl_table_source;
#else
uniform sampler2D ndotl_table_source;
#endif
uniform vec4 ndotl_sun_vector[4];  // Towards each sun, and its radius
uniform vec3 ndotl_sun_power[4];

layout(location = 0) out vec4 ndotl_output;

const int ndotl_count = 96;

// A half vector about +Z, in proportion to GGX's D times its cosine.
vec3 ndotl_half_vector(int index, int count, float a2) {
    float u = (float(index) + 0.5) / float(count), turn = 2.0 * ndotl_pi * fract(0.618034 * float(index));
    float cos2 = (1.0 - u) / (1.0 + (a2 - 1.0) * u);
    return vec3(sqrt(max(1.0 - cos2, 0.0)) * vec2(cos(turn), sin(turn)), sqrt(cos2));
}

float ndotl_ggx(float NoH, float a2) {
    float d = NoH * NoH * (a2 - 1.0) + 1.0;
    return a2 / (ndotl_pi * d * d);
}

#if NDOTL_TABLE == NDOTL_PREFILTERED
vec3 ndotl_texel(vec3 n) {
    float a = ndotl_level.y * ndotl_level.y, side = float(textureSize(ndotl_table_source, 0).x);
    mat3 frame = ndotl_frame(n);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < ndotl_count; i++) {
        vec3 h = ndotl_half_vector(i, ndotl_count, a * a), l = 2.0 * h.z * h - vec3(0.0, 0.0, 1.0);
        // Each sample reads the level whose texels are as large as its share of the sphere.
        float share = 4.0 / (ndotl_ggx(h.z, a * a) * float(ndotl_count));
        float level = 0.5 * log2(share * 6.0 * side * side / (4.0 * ndotl_pi));
        sum += vec4(textureLod(ndotl_table_source, frame * l, level).rgb, 1.0) * max(l.z, 0.0);
    }
    // Samples would hit a sun too seldom, so it is added exactly. Its own width widens the lobe.
    for (int i = 0; i < 4; i++) {
        float NoL = max(dot(n, ndotl_sun_vector[i].xyz), 0.0), radius = ndotl_sun_vector[i].w;
        float density = ndotl_ggx(sqrt(0.5 + 0.5 * NoL), min(a * a + radius * radius / 8.0, 1.0)) / 4.0;
        sum.rgb += ndotl_sun_power[i] * density * NoL * float(ndotl_count);
    }
    return sum.rgb / sum.a;
}
#elif NDOTL_TABLE == NDOTL_IRRADIANCE
vec3 ndotl_texel(vec3 n) {
    // The source's texels lie on its edges.
    vec2 size = vec2(textureSize(ndotl_table_source, 0));
    vec3 sum = textureLod(ndotl_table_source, (ndotl_panorama_uv(n) * (size - 1.0) + 0.5) / size, 0.0).rgb * ndotl_level.z;
    for (int i = 0; i < 4; i++) sum += ndotl_sun_power[i] * max(dot(n, ndotl_sun_vector[i].xyz), 0.0) / ndotl_pi;
    return sum;
}
#elif NDOTL_TABLE == NDOTL_BRDF
vec3 ndotl_texel(vec3 unused) {
    vec2 at = gl_FragCoord.xy / ndotl_level.x, sum = vec2(0.0);
    float NoV = at.x, a = at.y * at.y, k = a / 2.0;
    vec3 v = vec3(sqrt(1.0 - NoV * NoV), 0.0, NoV);
    for (int i = 0; i < 512; i++) {
        vec3 h = ndotl_half_vector(i, 512, a * a);
        float VoH = max(dot(v, h), 0.0), NoL = max(2.0 * VoH * h.z - NoV, 0.0), fresnel = pow(1.0 - min(VoH, 1.0), 5.0);
        sum += vec2(1.0 - fresnel, fresnel) * NoL / (mix(NoL, 1.0, k) * mix(NoV, 1.0, k)) * VoH / h.z;
    }
    return vec3(sum / 512.0, 0.0);
}
#else
vec3 ndotl_texel(vec3 n) {
    float level = log2(float(textureSize(ndotl_table_source, 0).y) / (2.0 * ndotl_level.x));
    vec3 light = textureLod(ndotl_table_source, ndotl_panorama_uv(n), max(level, 0.0)).rgb * ndotl_level.z;
    return NDOTL_TABLE == NDOTL_PICTURE ? ndotl_encode_srgb(min(light, 1.0)) : light;
}
#endif

void main() {
    vec3 n = normalize(ndotl_face * vec3(2.0 * gl_FragCoord.xy / ndotl_level.x - 1.0, 1.0));
    // The largest number of half precision.
    ndotl_output = vec4(min(ndotl_texel(n), 65504.0), 1.0);
}
