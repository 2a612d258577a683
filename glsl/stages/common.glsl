#ifdef NDOTL_ES
precision highp float;
precision highp int;
precision highp sampler2D;
#endif
#ifdef NDOTL_EXPORT
#define ndotl_place(clip) clip
#else
// What every stage starts with. The host's names begin with ndotl_, to stay out of the user's way.
//
// A picture may be drawn in pieces, or larger than it ends up. These two hide that from shaders.
uniform vec4 ndotl_piece;  // Scale and offset, from the view's clip space to the piece's
uniform vec4 ndotl_pixel;  // Scale and offset, from the piece's pixels to the view's

vec4 ndotl_place(vec4 clip) {
    return vec4(clip.xy * ndotl_piece.xy + clip.w * ndotl_piece.zw, clip.zw);
}

#ifdef NDOTL_OWN_VERTEX
// Stands in for gl_ClipDistance. No clipping plane is enabled, and yet llvmpipe would clip by it.
float ndotl_unclipped[8];
#endif

// Stands in for the user's gl_FragCoord.
#define ndotl_FragCoord (gl_FragCoord * vec4(ndotl_pixel.xy, 1.0, 1.0) + vec4(ndotl_pixel.zw, 0.0, 0.0))
#endif

#ifdef NDOTL_GUARDS_LOOPS
#include "loop-guard.glsl"
#endif
#ifdef NDOTL_WATCHES
#include "watch.glsl"
#endif
