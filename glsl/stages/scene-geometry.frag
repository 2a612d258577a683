// The surface's normal or its position, in view space: glslViewer's u_sceneNormal and u_scenePosition.
#include "alpha-fragment.glsl"

uniform mat4 ndotl_view, ndotl_projection;
uniform vec2 ndotl_resolution;

#ifdef NDOTL_HAS_NORMALS
in vec3 v_normal;
#endif

layout(location = 0) out vec4 ndotl_output;

void main() {
    // From the pixel and its depth, which holds wherever the vertex stage has put the surface.
    vec3 clip = 2.0 * vec3(gl_FragCoord.xy / ndotl_resolution, gl_FragCoord.z) - 1.0;
    vec3 position = (inverse(ndotl_projection) * vec4(clip, 1.0)).xyz / gl_FragCoord.w;
#if !defined(NDOTL_HOLDS_NORMALS)
    ndotl_output = vec4(position, 1.0);
#elif defined(NDOTL_HAS_NORMALS)
    ndotl_output = vec4(normalize(mat3(ndotl_view) * v_normal), 1.0);
#else
    ndotl_output = vec4(normalize(cross(dFdx(position), dFdy(position))), 1.0);
#endif
#ifdef NDOTL_CUTOUTS
    if (ndotl_coverage() == 0.0) discard;
#endif
}
