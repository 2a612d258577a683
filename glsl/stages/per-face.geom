// Lighting per face: the model runs here, once for each triangle, at its centre.
#include "lit-corner.glsl"

layout(triangles) in;
layout(triangle_strip, max_vertices = 3) out;

in vec3 ndotl_corner_local[], ndotl_corner_position[], ndotl_corner_color[];
in vec4 ndotl_corner_tangent[];
in vec2 ndotl_corner_uv[];
#ifdef NDOTL_TURNS_MAPS
in vec2 ndotl_corner_second_uv[];
#endif
#ifdef NDOTL_PASSES_ALPHA
in vec3 ndotl_corner_alpha_point[];
#endif

uniform mat3 ndotl_normal_matrix;

#define NDOTL_CENTRE(corners) ((corners[0] + corners[1] + corners[2]) / 3.0)

void ndotl_emit(int corner, mat2x3 lit, vec3 normal) {
    ndotl_hand_over(lit, ndotl_corner_position[corner], normal, ndotl_corner_uv[corner]);
#ifdef NDOTL_TURNS_MAPS
    ndotl_second_uv = ndotl_corner_second_uv[corner];
#endif
#ifdef NDOTL_PASSES_ALPHA
    ndotl_alpha_point = ndotl_corner_alpha_point[corner];
#endif
    gl_Position = gl_in[corner].gl_Position;
    EmitVertex();
}

void main() {
    // Unit edges keep the cross product of a tiny triangle from vanishing.
    vec3 across = cross(
        normalize(ndotl_corner_local[1] - ndotl_corner_local[0]), normalize(ndotl_corner_local[2] - ndotl_corner_local[0]));
    if (!(dot(across, across) > 0.0)) return;
    Surface s = ndotl_surface(
        NDOTL_CENTRE(ndotl_corner_position), ndotl_normal_matrix * across, NDOTL_CENTRE(ndotl_corner_tangent),
        NDOTL_CENTRE(ndotl_corner_uv), NDOTL_CENTRE(ndotl_corner_color));
#ifdef NDOTL_ALPHA
    s.alpha = NDOTL_CENTRE(ndotl_corner_alpha_point).z;
#endif
#ifdef NDOTL_REVERSES_BACK
    s.normal *= ndotl_back_sign;
#endif
    mat2x3 lit = ndotl_light_corner(s);
    // No loop does this: once llvmpipe has cut the model's loops off, it would emit only one corner.
    ndotl_emit(0, lit, s.normal);
    ndotl_emit(1, lit, s.normal);
    ndotl_emit(2, lit, s.normal);
}
