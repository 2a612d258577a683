#include "alpha-fragment.glsl"

out vec4 ndotl_output;

#ifdef NDOTL_THREE
#include "three/output.glsl"
#elif defined(NDOTL_ENCODED)
#include "srgb.glsl"
#endif

void ndotl_write(vec3 color) {
#ifdef NDOTL_THREE
    color = ndotl_to_target(color);
#elif defined(NDOTL_ENCODED)
#ifndef NDOTL_LINEAR  // Define it where the framebuffer encodes sRGB
    color = ndotl_encode_srgb(clamp(color, 0.0, 1.0));
#endif
#endif
#ifdef NDOTL_CUTOUTS
    ndotl_output = vec4(color, ndotl_coverage());
    if (ndotl_output.a == 0.0) discard;
#else
    ndotl_output = vec4(color, 1.0);
#endif
}
