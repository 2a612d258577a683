// The environment behind a scene that a shader post-processes.
#include "light/camera-ray.glsl"

uniform samplerCube ndotl_skybox;

layout(location = 0) out vec4 ndotl_output;

void main() {
    ndotl_output = vec4(texture(ndotl_skybox, ndotl_camera_ray()).rgb, 1.0);
}
