// Adds one step's colours to the history, where the model has run while the mesh was drawn.
#include "surfaces.glsl"

layout(location = 0) out vec4 ndotl_output[6];

void main() {
    ndotl_output[0] = ndotl_read_surface(ndotl_surfaces[0]);
    for (int i = 1; i < 6; i++) ndotl_output[i] = vec4(0.0);
}
