// Lays the traced light under the passes that are drawn with coverage samples, and lets the floor hide what is below it.
#include "camera-ray.glsl"

uniform sampler2D ndotl_light;
uniform vec2 ndotl_light_scale;  // From this target's pixels to those
uniform vec4 ndotl_floor;
uniform float ndotl_radius;
uniform mat4 ndotl_world_to_clip;

layout(location = 0) out vec4 ndotl_output;

void main() {
    ndotl_output = texelFetch(ndotl_light, ivec2(gl_FragCoord.xy * ndotl_light_scale), 0);
    // The floor is a little low, so that a face which rests on it is not hidden by rounding.
    vec4 point = ndotl_floor_point(ndotl_floor - vec4(0.0, 0.01 * ndotl_radius, 0.0, 0.0), ndotl_radius);
    vec4 clip = ndotl_world_to_clip * vec4(point.xyz, 1.0);
    gl_FragDepth = point.a > 0.0 ? clamp(0.5 * clip.z / clip.w + 0.5, 0.0, 1.0) : 1.0;
}
