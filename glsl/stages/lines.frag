// The wireframe and the normals.
#include "samples.glsl"

uniform vec3 ndotl_line_color;

layout(location = 0) out vec4 ndotl_output;

void main() {
    ndotl_output = vec4(ndotl_line_color, ndotl_display_referred + 1.0);
}
