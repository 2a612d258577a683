// Makes light of the history's sums: filters the noise of the shadow rays, and puts the panorama behind.
//
// Only the share of the light that shadows leave is filtered, so textures and highlights stay sharp. A neighbour
// counts if it lies on the same surface, and if its share differs by no more than the noise would explain. With more
// samples there is less noise, so the filter fades away.
#include "../samples.glsl"
#include "../tone-map.glsl"
#ifdef NDOTL_SHOWS_BACKDROP
#include "backdrop.glsl"
#endif

uniform sampler2D ndotl_history[6];
uniform ivec2 ndotl_history_shift;  // From this target's pixels to those
uniform ivec4 ndotl_step;           // The last step that is in the sums
uniform vec2 ndotl_noise;           // The standard deviation of a share that is one half: the sky's, the soft lights'
uniform float ndotl_exposure;

layout(location = 0) out vec4 ndotl_output;

const vec3 ndotl_weights = vec3(0.2126, 0.7152, 0.0722);

struct ndotl_Pixel {
    vec4 light, soft, sky, catcher;
    vec4 sky_share;   // With 1 in alpha, or all 0 where no ray was sent
    vec2 soft_share;  // The same
    vec3 place;       // The normal on screen, and the distance
};

vec4 ndotl_sum(sampler2D layer, ivec2 texel) {
    return all(lessThan(uvec2(texel), uvec2(textureSize(ndotl_history[0], 0)))) ? texelFetch(layer, texel, 0) : vec4(0.0);
}

// A sum that is NaN fails each test here, so that it spoils no neighbour.
ndotl_Pixel ndotl_read(ivec2 texel) {
    ndotl_Pixel p = ndotl_Pixel(ndotl_sum(ndotl_history[0], texel), vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0), vec2(0.0), vec3(0.0));
#ifdef NDOTL_NOISY
    p.sky = ndotl_sum(ndotl_history[2], texel);
    vec4 reached = ndotl_sum(ndotl_history[3], texel), sought = ndotl_sum(ndotl_history[4], texel);
    float total = dot(sought.rgb, ndotl_weights), least = 1e-4 * total;
    if (total > 0.0 && total < 1e30) p.sky_share = vec4((reached.rgb + least * dot(reached.rgb, ndotl_weights) / total) / (sought.rgb + least), 1.0);
    p.place = vec3(reached.a, sought.a, p.sky.a) / max(p.light.a, 1e-20);
#endif
#ifdef NDOTL_SOFT_LIGHTS
    p.soft = ndotl_sum(ndotl_history[1], texel);
    float soft = dot(p.soft.rgb, ndotl_weights);
    if (soft > 0.0 && soft < 1e30) p.soft_share = vec2(p.soft.a / soft, 1.0);
#endif
#ifdef NDOTL_CATCHES_SHADOWS
    p.catcher = ndotl_sum(ndotl_history[5], texel);
#endif
    return p;
}

// 1 for equal shares, and 0 from five standard deviations apart.
float ndotl_likeness(float a, float b, float deviation) {
    float apart = min(abs(a - b) / (5.0 * deviation), 1.0), near = 1.0 - apart * apart;
    return near * near;
}

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy) + ndotl_history_shift;
    ndotl_Pixel own = ndotl_read(texel);
    vec4 sky_share = own.sky_share;
    vec2 soft_share = own.soft_share, darkness = own.catcher.xy;
#ifdef NDOTL_NOISY
    sky_share *= 1e-6;
    soft_share *= 1e-6;
    darkness *= 1e-6;
    // A draft needs more neighbours, so its normals may differ more.
    float strictness = clamp(0.55 / ndotl_noise.x, 2.0, 6.0);
    for (int i = 0; i < (own.light.a > 0.0 || own.catcher.y > 0.0 ? 25 : 0); i++) {
        int row = (i * 13) >> 6;
        ndotl_Pixel other = ndotl_read(texel + ivec2(i - 5 * row, row) - 2);
        vec3 apart = (other.place - own.place) * vec3(vec2(strictness), 12.0 / max(own.place.z, 1e-20));
        float weight = max(1.0 - dot(apart, apart), 0.0) * clamp(other.light.a, 0.0, 1.0);
        // The sky's rays are chosen by chance, so a share near 0 or 1 has less noise than a half.
        float both = other.sky_share.g + own.sky_share.g, deviation = ndotl_noise.x * sqrt(max(both * (2.0 - both), 0.05));
        float sky_likeness = ndotl_likeness(other.sky_share.g, own.sky_share.g, deviation);
        sky_share += other.sky_share * weight * mix(1.0, sky_likeness, own.sky_share.a);
        soft_share += other.soft_share * weight * ndotl_likeness(other.soft_share.x, own.soft_share.x, ndotl_noise.y);
#ifdef NDOTL_CATCHES_SHADOWS
        float a = other.catcher.x / max(other.catcher.y, 1e-20), b = own.catcher.x / max(own.catcher.y, 1e-20);
        darkness += other.catcher.xy * ndotl_likeness(a, b, 0.6 * max(ndotl_noise.x, ndotl_noise.y));
#endif
    }
#endif
    vec3 light = own.light.rgb + own.sky.rgb * (sky_share.a > 0.0 ? sky_share.rgb / sky_share.a : vec3(1.0));
    if (own.soft_share.y > 0.0) light += own.soft.rgb * (soft_share.x / soft_share.y - own.soft_share.x);

    // A shadow on a floor that is not seen is black, and as opaque as it is dark.
    float dark = own.catcher.y * clamp(darkness.x / max(darkness.y, 1e-20), 0.0, 1.0);
    vec4 color = vec4(light, max(own.light.a, 0.0) + dark) / float(ndotl_step.x + 1);
#ifdef NDOTL_SHOWS_BACKDROP
    vec3 behind = ndotl_backdrop_radiance();
#ifndef NDOTL_LINEAR
    behind = ndotl_encode_srgb(behind);
#endif
    color = vec4(color.rgb + behind * max(1.0 - color.a, 0.0), 1.0);
#endif
    color = vec4(color.rgb / max(color.a, 1e-20), min(color.a, 1.0));
#if !defined(NDOTL_LIT_MESH) && !defined(NDOTL_FORWARD)
    // A shader that encodes its own result is drawn over this, so it must be ready to show.
#ifdef NDOTL_LINEAR
    color.rgb = ndotl_encode_srgb(ndotl_tone_map(max(color.rgb * ndotl_exposure, 0.0)));
#else
    color.rgb = ndotl_tone_map_encoded(color.rgb * ndotl_exposure);
#endif
    color.a += ndotl_display_referred;
#endif
    ndotl_output = own.light.a < 0.0 ? vec4(0.0, 0.0, 0.0, ndotl_cut_off) : color;
}
