// What a Unity shader's fragment stage starts with.
#include "scene.glsl"

in vec3 ndotl_position;
#ifdef NDOTL_READS_WATCHES
in mat4 ndotl_corner_watched;
flat in vec4 ndotl_corner_watch_types;
#endif

vec3 ndotl_surface_position() { return ndotl_position; }

#ifdef NDOTL_SHADOWS
in vec4 ndotl_plane;
uniform float ndotl_most_lift;

// Derivatives come from neighbours that may lie off their triangle, and under the next one. Their rays must get out too,
// or a shadow's derivative would draw the triangles' edges.
float ndotl_headroom;

// The share of a cap of directions that nothing blocks within `reach`. `height` is 1 minus the cosine of its radius.
float ndotl_open_share(vec3 towards, float reach, float height, int rays) {
    vec3 from = ndotl_position + ndotl_lift.xyz * (dot(ndotl_lift.xyz, towards) > 0.0 ? ndotl_headroom : 0.0);
    mat3 cap = ndotl_frame(towards);
    int blocked = 0;
    for (int i = 0; i < rays; i++) {
        vec2 u = vec2((float(i) + ndotl_offset.x) / float(rays), 0.618034 * float(i) + ndotl_offset.y);
        vec3 l = cap * ndotl_in_cap(u, height);
        bool is_under = ndotl_is_under_floor(from, l, reach);
        blocked += int(ndotl_is_blocked(!is_under, from, l, reach) || is_under);
    }
    return 1.0 - float(blocked) / float(max(rays, 1));
}

// How much of a light reaches this fragment, from 0 to 1.
float ndotl_shadow(int light) {
    vec4 vector = ndotl_forward_vector[light], shape = ndotl_forward_shape[light];
    vec3 to_light = vector.xyz - ndotl_position * vector.w;
    float reach = vector.w > 0.0 ? length(to_light) : ndotl_endless;
    float angle = vector.w > 0.0 ? asin(min(shape.x / reach, 1.0)) : shape.x;
    return ndotl_open_share(normalize(to_light), reach, 1.0 - cos(angle), shape.z == 0.0 ? 0 : angle > 0.0 ? 24 : 1);
}
#else
float ndotl_open_share(vec3 towards, float reach, float height, int rays) { return 1.0; }
float ndotl_shadow(int light) { return 1.0; }
#endif

// Runs before the user's program.
void ndotl_receive() {
#ifdef NDOTL_READS_WATCHES
    ndotl_watched = ndotl_corner_watched;
    ndotl_watch_types = ndotl_corner_watch_types;
#endif
#ifdef NDOTL_SHADOWS
    float height = ndotl_plane.w - dot(ndotl_position - ndotl_model[3].xyz, ndotl_plane.xyz);
    ndotl_lift = vec4(normalize(ndotl_plane.xyz), clamp(height, 0.0, ndotl_most_lift));
    ndotl_headroom = min(0.3 * length(fwidth(ndotl_position)), 0.25 * ndotl_most_lift);
    ndotl_seed();
#endif
}
