// The mesh as a light sees it. Only depth is kept.
#include "alpha-fragment.glsl"

#include "alpha-fragment.glsl"

#ifdef NDOTL_HOLDS_DISTANCE
uniform vec2 ndotl_resolution;
uniform float ndotl_shadow_far;
#endif

void main() {
#ifdef NDOTL_CUTOUTS
    if (ndotl_coverage() == 0.0) discard;
#endif
#ifdef NDOTL_CUTOUTS
    if (ndotl_coverage() == 0.0) discard;
#endif
#ifdef NDOTL_HOLDS_DISTANCE
    // A cube's face spans 90 degrees, so its clip space is the plane one unit ahead.
    vec2 across = 2.0 * gl_FragCoord.xy / ndotl_resolution - 1.0;
    gl_FragDepth = length(vec3(across, 1.0)) / gl_FragCoord.w / ndotl_shadow_far;
#endif
}
