// The scene's lights and the panorama's suns, with their shadows. Each is a cap of directions, as seen from the surface.
#include "lobe.glsl"
#include "trace.glsl"

// Eight lights and four suns.
uniform int ndotl_source_count;
uniform vec4 ndotl_source_vector[12];  // A position if w is 1, a unit direction if w is 0
uniform vec4 ndotl_source_color[12];   // With the falloff in a
uniform vec4 ndotl_source_spot[12];    // A spot light's axis, and the cosine at which it is dark; else below -1
// Its size; the cosine at which a spot light starts to fade; its shadow rays, if it has any; a sun's solid angle.
uniform vec4 ndotl_source_shape[12];

#ifdef NDOTL_FLOOR
const bool ndotl_is_floor = true;
#else
const bool ndotl_is_floor = false;
#endif

struct ndotl_Lights {
    vec3 all;
    // The soft lights alone, whose shadows are noisy: their light with no shadows, and the luminance that is left.
    vec3 soft;
    float soft_reached;
    // The luminance of all of them with no shadows.
    float unshadowed;
};

// How much of a cap the surface sees, from 0 to 1. Directions count by their cosine, as they do for matte light.
float ndotl_visibility(Surface s, mat3 cap, float height, float distance, vec4 shape, bool is_lit) {
    int rays = height > 0.0 ? int(ceil(max(shape.z, 8.0) * ndotl_effort.y)) : 1;
    float reached = 0.0, sought = 1e-20;
    for (int i = 0; i < (is_lit ? rays : 0); i++) {
        vec3 local = ndotl_in_cap(ndotl_shared_sample(i, rays), height), l = cap * local;
        // A ray towards a lamp ends where it enters the lamp's sphere.
        float inside = shape.x * shape.x - distance * distance * dot(local.xy, local.xy);
        float reach = distance < ndotl_endless ? distance * local.z - sqrt(max(inside, 0.0)) : ndotl_endless;
        float weight = max(dot(s.normal, l), 1e-4);
        // What the floor hides is left out of the light itself, since that is known for every direction.
        if (height > 0.0 && ndotl_is_under_floor(s.position, l, reach)) weight = 1e-8;
        sought += weight;
        reached += ndotl_is_blocked(shape.z > 0.0, s.position, l, reach) ? 0.0 : weight;
    }
    return is_lit ? reached / sought : 1.0;
}

void ndotl_add_light(Surface s, ndotl_Lobe lobe, int index, inout ndotl_Lights sum) {
    vec4 vector = ndotl_source_vector[index], spot = ndotl_source_spot[index], shape = ndotl_source_shape[index];
    vec3 to_light = vector.xyz - s.position * vector.w;
    float d2 = max(dot(to_light, to_light), 1e-20);
    mat3 cap = ndotl_frame(to_light * inversesqrt(d2));
    vec3 color = ndotl_source_color[index].rgb / (1.0 + ndotl_source_color[index].a * d2);
    float fade = clamp((dot(-cap[2], spot.xyz) - spot.w) / max(shape.y - spot.w, 1e-7), 0.0, 1.0);
    color *= fade * fade * (3.0 - 2.0 * fade);

    // For a directional light the size is the cap's height already.
    float sine2 = min(shape.x * shape.x / d2, 1.0);
    float height = vector.w > 0.0 ? sine2 / (1.0 + sqrt(1.0 - sine2)) : shape.x;
    float distance = vector.w > 0.0 ? sqrt(d2) : ndotl_endless;
    bool is_soft = height > 0.0, is_sun = shape.w > 0.0;
    bool is_behind = is_sun && dot(s.normal, cap[2]) < -sqrt(2.0 * height);
    float shadow = ndotl_visibility(s, cap, height, distance, shape, fade > 0.0 && !is_behind);

    // Where the highlight is narrower than the light, half of the samples follow the highlight.
    bool follows_lobe = is_soft && lobe.alpha.x * lobe.alpha.y < 2.0 * height;
    int count = is_soft ? 2 * int(ceil((follows_lobe ? 48.0 : max(shape.z, 8.0)) * ndotl_effort.y)) : 1;
    int from_cap = follows_lobe ? count / 2 : count;
    // A sun is part of an integral over what nothing blocks. A light is dimmed before it reaches the model.
    float dimming = is_sun ? 1.0 : shadow;
    vec3 total = vec3(0.0), bare = vec3(0.0);
    // Sample -1 is the light's centre with no shadow, which tells the filter how much light is missing.
    for (int i = is_soft || ndotl_is_floor ? -1 : 0; i < count; i++) {
        vec2 u = ndotl_own_sample(i % from_cap, from_cap);
        vec3 l = i < 0 ? cap[2] : cap * ndotl_in_cap(u, height);
        float weight = 1.0 / float(count);
#ifdef NDOTL_SOFT_LIGHTS
        if (follows_lobe && i >= 0) {
            if (i >= from_cap) l = ndotl_sample_lobe(lobe, u);
            float of_lobe = ndotl_lobe_density(lobe, l) * 2.0 * ndotl_pi * height;
            // Veach's power heuristic, so that a sample of the cap that falls on the highlight by luck counts little.
            weight *= 2.0 * (i < from_cap ? 1.0 : of_lobe) / (1.0 + of_lobe * of_lobe);
            weight = dot(l - cap[2], l - cap[2]) <= 2.001 * height ? weight : 0.0;
        }
#endif
        float kept = ndotl_is_under_floor(s.position, l, distance) ? 0.0 : i < 0 ? 1.0 : dimming;
        Light light = Light(l, color * kept);
        light.shadow = kept;
        light.unshadowed = color;
        light.is_environment = is_sun;
        vec3 value = shade(s, light);
        if (is_sun) value = dot(s.normal, l) > 0.0 && kept > 0.0 ? value * shape.w : vec3(0.0);
        bare = i < 0 ? value : bare;
        total += i < 0 || weight == 0.0 ? vec3(0.0) : value * weight;
    }
    bare = is_sun ? total : shadow > 0.0 ? total / shadow : bare;
    total *= is_sun ? shadow : 1.0;
    sum.all += total;
    sum.unshadowed += ndotl_luminance(bare);
    sum.soft += is_soft ? bare : vec3(0.0);
    sum.soft_reached += is_soft ? ndotl_luminance(bare) * shadow : 0.0;
}
