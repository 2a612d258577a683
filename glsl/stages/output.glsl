// Hands what a shader returns to the target. resolve.frag or average.frag makes a pixel of it.
#include "common.glsl"
#include "samples.glsl"
#include "alpha-fragment.glsl"

#ifdef NDOTL_PROBE
// The colour; the position; the normal; the watched values' types; four watched values.
layout(location = 0) out vec4 ndotl_output[8];
vec3 ndotl_probed_position = vec3(0.0), ndotl_probed_normal = vec3(0.0);
#else
layout(location = 0) out vec4 ndotl_output;
#endif

#ifdef NDOTL_FALSE_COLOR
#include "false-color.glsl"
#endif

void ndotl_write(vec4 color) {
#if defined(NDOTL_BUFFER)
    // A buffer holds four numbers of any meaning.
#elif defined(NDOTL_FALSE_COLOR)
    color = vec4(ndotl_false_color(), ndotl_display_referred + 1.0);
#elif defined(NDOTL_CHANNEL)
    color.a = ndotl_display_referred + 1.0;
#elif defined(NDOTL_OWN_ALPHA)
    color.a = clamp(color.a, 0.0, 1.0);
#elif defined(NDOTL_LINEAR) || defined(NDOTL_TRACED) || defined(NDOTL_PROBE)
    color.a = 1.0;
#else
    // By the bits, because a compiler may assume that there is no NaN and drop isnan().
    color.a = all(lessThan(floatBitsToUint(color.rgb) & 0x7fffffffu, uvec3(0x7f800000u))) ? 1.0 : ndotl_not_finite;
#endif
#ifdef NDOTL_CUTOUTS
    // This comes last, since a fragment that has been discarded spoils the derivatives of its neighbours.
    float coverage = ndotl_coverage();
    if (coverage == 0.0) discard;
#ifndef NDOTL_FALSE_COLOR
    color.a *= coverage;
#endif
#endif
#if defined(NDOTL_GUARDS_LOOPS) && defined(NDOTL_BUFFER)
    // NaN spreads to the picture, where it is reported.
    if (ndotl_loops_were_cut()) color = vec4(uintBitsToFloat(0x7fc00000u));
#elif defined(NDOTL_GUARDS_LOOPS)
    if (ndotl_loops_were_cut()) color = vec4(0.0, 0.0, 0.0, ndotl_cut_off);
#endif
#ifdef NDOTL_PROBE
    ndotl_output[0] = color;
    ndotl_output[1] = vec4(ndotl_probed_position, 1.0);
    ndotl_output[2] = vec4(ndotl_probed_normal, 0.0);
    for (int i = 3; i < 8; i++) ndotl_output[i] = vec4(0.0);
#ifdef NDOTL_WATCHES
    ndotl_output[3] = ndotl_watch_types;
    for (int i = 0; i < 4; i++) ndotl_output[4 + i] = ndotl_watched[i];
#endif
#else
    ndotl_output = color;
#endif
}

void ndotl_write(vec3 color) {
    ndotl_write(vec4(color, 1.0));
}
