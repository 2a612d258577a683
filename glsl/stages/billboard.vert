// The vertex stage of a user's pass that covers its target. It has the outputs of plain.vert.
#include "common.glsl"

layout(location = 0) in vec3 ndotl_a_position;

out vec4 v_position;
out vec3 v_normal;
out vec2 v_texcoord;
out vec4 v_color;
out vec4 v_tangent;
out mat3 v_tangentToWorld;
out vec4 v_lightCoord;

void main() {
    v_position = vec4(ndotl_a_position, 1.0);
    v_normal = vec3(0.0, 0.0, 1.0);
    v_texcoord = 0.5 * ndotl_a_position.xy + 0.5;
    v_color = vec4(1.0);
    v_tangent = vec4(1.0, 0.0, 0.0, 1.0);
    v_tangentToWorld = mat3(1.0);
    v_lightCoord = vec4(0.0);
    gl_Position = ndotl_place(v_position);
}
