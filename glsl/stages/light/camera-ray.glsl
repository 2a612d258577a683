// The direction in which the camera looks through this pixel, and where that meets the floor.
#include "../common.glsl"

uniform mat4 ndotl_view_to_world, ndotl_projection;
uniform vec2 ndotl_resolution;

vec3 ndotl_camera_ray() {
    vec2 clip = 2.0 * ndotl_FragCoord.xy / ndotl_resolution - 1.0;
    return normalize(mat3(ndotl_view_to_world) * vec3(clip / vec2(ndotl_projection[0][0], ndotl_projection[1][1]), -1.0));
}

// The point, and how much of the floor is there: all to 3 radii from its centre, and none from 6. It has no underside.
vec4 ndotl_floor_point(vec4 centre, float radius) {
    vec3 camera = ndotl_view_to_world[3].xyz, ray = ndotl_camera_ray();
    vec3 point = camera + ray * (centre.y - camera.y) / min(ray.y, -1e-9);
    bool is_seen = centre.w > 0.0 && ray.y < 0.0 && camera.y > centre.y;
    return is_seen ? vec4(point.x, centre.y, point.z, 1.0 - smoothstep(3.0, 6.0, distance(point, centre.xyz) / radius)) : vec4(0.0);
}
