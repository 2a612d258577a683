// Follows a user's vertex shader, whose main has become ndotl_main.
#ifdef NDOTL_PASSES_ALPHA
#include "alpha-vertex.glsl"

// The mesh's cut-outs are no part of the shader, so they get attributes of their own.
in vec2 ndotl_in_uv, ndotl_in_texcoord1;
in vec4 ndotl_in_color;
out vec3 ndotl_alpha_point;
#endif

void main() {
#ifdef NDOTL_PASSES_ALPHA
    ndotl_alpha_point = ndotl_alpha_at(ndotl_in_uv, ndotl_in_texcoord1, ndotl_in_color.a);
#endif
    // Outputs start at 0, so that every driver shows the same where one is not written.
    ndotl_zero_outputs();
#ifdef NDOTL_LEGACY
    ndotl_FrontColor = ndotl_FrontSecondaryColor = vec4(0.0);
    ndotl_FogFragCoord = 0.0;
    ndotl_TexCoord = vec4[4](vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0));
#endif
    ndotl_main();
#ifdef NDOTL_CUT_FLAG
    ndotl_cut_earlier = float(ndotl_loops_were_cut());
#endif
#ifndef NDOTL_OWN_GEOMETRY
    gl_Position = ndotl_place(gl_Position);
#endif
}
