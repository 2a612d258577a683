// The integral of `shade` over the panorama without its suns.
#include "lobe.glsl"
#include "panorama.glsl"
#include "trace.glsl"

uniform sampler2D ndotl_sky;
#ifdef NDOTL_FLOOR
#define ndotl_sky_directions ndotl_floor_directions
#endif
uniform usampler2D ndotl_sky_directions;
// What turns a texel into radiance; what turns its luminance into the table's density; whether the mesh shadows it.
uniform vec3 ndotl_sky_factors;

// The sky's light with no shadows, from many samples. And from the few that get a shadow ray: with shadows, and
// without. The first times the ratio of the other two is the result, and only that ratio needs a filter.
// Heitz, Hill and McGuire, "Combining Analytic Direct Illumination and Stochastic Shadows" (2018).
struct ndotl_Sky {
    vec3 unshadowed, reached, sought;
};

// A direction in proportion to the sky's light, and the texel there.
mat2x3 ndotl_draw_direction(vec2 u) {
    ivec2 size = textureSize(ndotl_sky_directions, 0);
    uvec4 entry = texelFetch(ndotl_sky_directions, min(ivec2(u.yx * vec2(size)), size - 1), 0);
    vec3 texel = vec3(ivec3(uvec3(entry.w, entry.w >> 9u, entry.w >> 18u) & 511u));
    return mat2x3(ndotl_panorama_to_world * uintBitsToFloat(entry.xyz), texel * uintBitsToFloat(((entry.w >> 27u) + 103u) << 23u));
}

#ifdef NDOTL_FLOOR
uniform vec3 ndotl_floor_radiance;  // What a white floor reflects of the sky

// The floor is matte and level, so its table of directions has the cosine in it, and its light is known.
ndotl_Sky ndotl_integrate_sky(Surface s, ndotl_Lobe lobe, bool is_wanted) {
    ndotl_Sky sky = ndotl_Sky(is_wanted ? s.albedo * ndotl_floor_radiance : vec3(0.0), vec3(0.0), vec3(0.0));
    int rays = is_wanted ? int(ndotl_effort.x) : 0;
    for (int i = 0; i < rays; i++) {
        mat2x3 drawn = ndotl_draw_direction(ndotl_shared_sample(i, rays));
        vec3 color = sky.unshadowed.g * drawn[1] / (max(ndotl_luminance(drawn[1]), 1e-20) * float(rays)) + 1e-20;
        sky.sought += color;
        sky.reached += ndotl_is_blocked(ndotl_sky_factors.z > 0.0, s.position, drawn[0], ndotl_endless) ? vec3(0.0) : color;
    }
    return sky;
}
#else
uniform sampler2D ndotl_irradiance;
uniform float ndotl_environment_intensity;

// The choice of one sample in proportion to its light, made as they come.
struct ndotl_Reservoir {
    vec3 direction, color;
    float weight, chance;
};

void ndotl_add_sample(Surface s, ndotl_Lobe lobe, vec3 l, vec3 texel, float count, inout ndotl_Sky sky, inout ndotl_Reservoir kept) {
    float cosine = dot(s.normal, l);
    vec3 radiance = texel * (ndotl_sky_factors.x / ndotl_pi);
    Light light = Light(l, radiance);
    light.is_environment = true;
    vec3 value = shade(s, light);
    // Veach's balance heuristic: a sample counts by the density of both ways that could have drawn it.
    float density = count * (ndotl_luminance(texel) * ndotl_sky_factors.y + ndotl_lobe_density(lobe, l));
    if (cosine <= 0.0 || density <= 0.0 || ndotl_is_under_floor(s.position, l, ndotl_endless)) return;
    // The matte base is integrated exactly, by the irradiance map. Only what differs from it has noise.
    sky.unshadowed += (value - lobe.matte * radiance * cosine) / density;

    vec3 color = abs(value) / density;
    float weight = ndotl_luminance(color);
    if (!(weight > 0.0)) return;
    kept.weight += weight;
    float share = weight / kept.weight;
    // One random number serves all choices, if what is left of it is stretched each time.
    if (kept.chance < share) {
        kept = ndotl_Reservoir(l, color / weight, kept.weight, min(kept.chance / share, 0.999999));
    } else {
        kept.chance = min((kept.chance - share) / (1.0 - share), 0.999999);
    }
}

ndotl_Sky ndotl_integrate_sky(Surface s, ndotl_Lobe lobe, bool is_wanted) {
    vec2 size = vec2(textureSize(ndotl_irradiance, 0));
    vec3 irradiance = textureLod(ndotl_irradiance, (ndotl_panorama_uv(s.normal) * (size - 1.0) + 0.5) / size, 0.0).rgb;
    ndotl_Sky sky = ndotl_Sky(lobe.matte * irradiance * ndotl_environment_intensity, vec3(0.0), vec3(0.0));
    // Each ray is chosen from pairs of samples: one from the sky's table, and one from the lobe. Samples cost little
    // beside rays, and a highlight needs more of them, since no filter or map takes its noise away.
    int pairs = lobe.alpha.x * lobe.alpha.y < 1.0 ? 12 : 4;
    int rays = is_wanted ? int(ndotl_effort.x) : 0, count = rays * pairs;
    for (int ray = 0; ray < rays; ray++) {
        ndotl_Reservoir kept = ndotl_Reservoir(s.normal, vec3(0.0), 0.0, ndotl_shared_sample(ray, rays).y);
        for (int index = ray; index < count; index += rays) {
            vec2 u = ndotl_own_sample(index, count);
            mat2x3 drawn = ndotl_draw_direction(u);
            ndotl_add_sample(s, lobe, drawn[0], drawn[1], float(count), sky, kept);
            vec3 l = ndotl_sample_lobe(lobe, u);
            ndotl_add_sample(s, lobe, l, textureLod(ndotl_sky, ndotl_panorama_uv(l), 0.0).rgb, float(count), sky, kept);
        }
        bool is_traced = kept.weight > 0.0 && ndotl_sky_factors.z > 0.0;
        sky.sought += kept.color * kept.weight;
        sky.reached += ndotl_is_blocked(is_traced, s.position, kept.direction, ndotl_endless) ? vec3(0.0) : kept.color * kept.weight;
    }
    return sky;
}
#endif
