#include "common.glsl"
#include "surface.glsl"
#include "material.glsl"

// The lighting model. Its text follows the stage's, so that its macros cannot reach in here.
vec3 shade(Surface s, Light light);
vec3 shade_ambient(Surface s, vec3 ambient);

#ifdef NDOTL_THREE
#define ndotl_camera cameraPosition
#else
uniform vec3 ndotl_camera;   // A position
#endif
uniform vec3 ndotl_ambient;  // color
uniform vec3 ndotl_material_color;
#if defined(NDOTL_EXPORT) && !defined(NDOTL_THREE)
#include "export-lights.glsl"
#else
uniform vec4 ndotl_light_vector[NDOTL_LIGHTS];  // A position if w is 1, a unit direction if w is 0
uniform vec4 ndotl_light_color[NDOTL_LIGHTS];   // With the falloff in a
#endif

// The tangent's w is the frame's handedness.
Surface ndotl_surface(vec3 position, vec3 normal, vec4 tangent, vec2 uv, vec3 vertex_color) {
    vec3 n = normalize(normal);
    vec3 t = vec3(0.0), b = vec3(0.0);
#ifdef NDOTL_TANGENTS
    t = tangent.xyz - n * dot(n, tangent.xyz);
    // Tangents cancel at a pole. Any direction across the normal serves there.
    if (dot(t, t) < 1e-12) t = cross(n, abs(n.x) < 0.5 ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 1.0, 0.0));
    t = normalize(t);
    b = cross(n, t) * (tangent.w < 0.0 ? -1.0 : 1.0);
#endif
    Surface s = Surface(position, n, normalize(ndotl_camera - position), t, b, uv, ndotl_material_color * vertex_color);
#ifdef NDOTL_MEMBERS
    ndotl_apply_factors(s);
#endif
    return s;
}

#if defined(NDOTL_SURFACES_ONLY) || defined(NDOTL_CHANNEL)
// The model does not run in this pass.
#elif defined(NDOTL_TRACED)
#include "light/traced.glsl"
#else
vec3 ndotl_lit(Surface s) {
    vec3 color = shade_ambient(s, ndotl_ambient);
#ifdef NDOTL_THREE
#elif defined(NDOTL_EXPORT)
    ndotl_gather_lights();
#else
    // The first light comes last, so that its values are the ones that watch() keeps.
#endif
    for (int i = NDOTL_LIGHTS - 1; i >= 0; i--) {
#ifdef NDOTL_POINT_LIGHTS
        vec3 to_light = ndotl_light_vector[i].xyz - s.position * ndotl_light_vector[i].w;
        float d2 = max(dot(to_light, to_light), 1e-20);
        vec3 arriving = ndotl_light_color[i].rgb / (1.0 + ndotl_light_color[i].a * d2);
        color += shade(s, Light(to_light * inversesqrt(d2), arriving));
#else
        color += shade(s, Light(ndotl_light_vector[i].xyz, ndotl_light_color[i].rgb));
#endif
    }
    return color;
}
#endif
