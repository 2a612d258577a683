// The scene as both stages of a Unity shader get it, in ndotl's right-handed space. unity/variables.hlsl mirrors it.
#include "../light/trace.glsl"

uniform mat4 ndotl_model, ndotl_view, ndotl_view_to_world, ndotl_projection, ndotl_world_to_clip;
uniform mat3 ndotl_normal_matrix;
uniform vec3 ndotl_camera, ndotl_ambient;
uniform vec2 ndotl_resolution;
uniform float ndotl_handedness, ndotl_time, ndotl_near, ndotl_far;

// The first light is the main one. It is black if the scene has no directional light.
uniform int ndotl_forward_count;
uniform int ndotl_forward_light;       // The light that this pass is drawn for
uniform vec4 ndotl_forward_vector[9];  // A position if w is 1, a unit direction if w is 0
uniform vec4 ndotl_forward_color[9];   // With the falloff in a
uniform vec4 ndotl_forward_spot[9];    // A spot light's axis, and the cosine at which it is dark; else below -1
uniform vec4 ndotl_forward_shape[9];   // Its size; the cosine at which a spot light starts to fade; 1 if it casts shadows

#ifdef NDOTL_LINEAR
const bool ndotl_is_linear = true;
#else
const bool ndotl_is_linear = false;
#endif

mat4 ndotl_inverse_projection() {
    return inverse(ndotl_projection);
}

// A cube map is a panorama, or one texel if it has no image.
bool ndotl_has_image(sampler2D cube) {
    return textureSize(cube, 0).x > 1;
}

vec4 ndotl_panorama_texel(sampler2D cube, vec3 direction, float level) {
    vec2 uv = 0.5 + vec2(0.5 * atan(direction.x, -direction.z), asin(clamp(direction.y, -1.0, 1.0))) / 3.14159265;
    // The image repeats around the horizon, and must not across the poles.
    float margin = min(0.5 * exp2(level) / float(textureSize(cube, 0).y), 0.5);
    return textureLod(cube, vec2(uv.x, clamp(uv.y, margin, 1.0 - margin)), level);
}

#if defined(NDOTL_ENVIRONMENT) || defined(NDOTL_SHADOWS)
#include "../light/sampling.glsl"
#endif

#ifdef NDOTL_ENVIRONMENT
#include "../light/panorama.glsl"
#include "../srgb.glsl"

uniform sampler2D ndotl_backdrop, ndotl_irradiance;
uniform vec2 ndotl_backdrop_factors;
uniform float ndotl_environment_intensity;
// The irradiance map leaves the panorama's suns out. They are the sources that have a solid angle in their shape's w.
uniform int ndotl_source_count;
uniform vec4 ndotl_source_vector[12], ndotl_source_color[12], ndotl_source_shape[12];

const bool ndotl_has_environment = true;

vec3 ndotl_in_color_space(vec3 light) {
    return ndotl_is_linear ? light : ndotl_encode_srgb(light);
}

// Each stage has its own.
float ndotl_open_share(vec3 towards, float reach, float height, int rays);

// The suns cast shadows. The rest of the sky does not, as in Unity.
vec3 ndotl_matte_light(vec3 n, bool is_shadowed) {
    vec2 size = vec2(textureSize(ndotl_irradiance, 0));
    vec3 light = textureLod(ndotl_irradiance, (ndotl_panorama_uv(n) * (size - 1.0) + 0.5) / size, 0.0).rgb;
    light *= ndotl_environment_intensity;
    for (int i = 0; i < ndotl_source_count; i++) {
        vec4 shape = ndotl_source_shape[i];
        float share = shape.w * max(dot(n, ndotl_source_vector[i].xyz), 0.0);
        if (is_shadowed) share *= ndotl_open_share(ndotl_source_vector[i].xyz, ndotl_endless, shape.x, share > 0.0 ? int(shape.z) / 2 : 0);
        light += ndotl_source_color[i].rgb * share;
    }
    return light;
}

// What a white matte surface with this unit normal reflects of the environment.
vec3 ndotl_environment_diffuse(vec3 n, bool is_shadowed) {
    return ndotl_in_color_space(ndotl_matte_light(n, is_shadowed));
}

// A lesson adds one ambient colour everywhere. It is the light from the dimmest side but the floor's, so that shadows are
// not black, and a sun does not wash them out.
vec3 ndotl_environment_ambient() {
    vec3 light = ndotl_matte_light(vec3(0.0, 1.0, 0.0), false);
    for (int i = 0; i < 4; i++) {
        float turn = 0.5 * ndotl_pi * float(i);
        light = min(light, ndotl_matte_light(vec3(cos(turn), 0.0, sin(turn)), false));
    }
    return ndotl_in_color_space(light);
}

// The environment around a unit direction, blurred as a mirror of this perceptual roughness shows it.
vec3 ndotl_environment_glossy(vec3 direction, float roughness) {
    float angle = 1.5 * roughness * roughness, rows = float(textureSize(ndotl_backdrop, 0).y);
    float level = log2(max(angle * rows / 6.0, 1.0));
    mat3 frame = ndotl_frame(direction);
    vec3 sum = vec3(0.0);
    int count = angle > 0.002 ? 12 : 1;
    for (int i = 0; i < count; i++) {
        vec3 own = frame * ndotl_in_cap(vec2((float(i) + 0.5) / 12.0, 0.618034 * float(i)), 0.5 * angle * angle);
        sum += textureLod(ndotl_backdrop, ndotl_panorama_uv(own), level).rgb;
    }
    sum *= ndotl_backdrop_factors.x / float(count);
    return ndotl_in_color_space(mix(sum, ndotl_matte_light(direction, false), smoothstep(0.45, 0.9, roughness)));
}
#else
const bool ndotl_has_environment = false;

vec3 ndotl_environment_diffuse(vec3 n, bool is_shadowed) { return vec3(0.0); }
vec3 ndotl_environment_ambient() { return vec3(0.0); }
vec3 ndotl_environment_glossy(vec3 direction, float roughness) { return vec3(0.0); }
#endif
