// Draws a band around each back face. The mesh hides all of it but what stands out beyond a silhouette.
// It needs no normals, so hard edges leave no gaps. Raskar and Cohen, "Image Precision Silhouette Edges" (1999).
#include "common.glsl"

layout(triangles) in;
layout(triangle_strip, max_vertices = 32) out;

uniform mat4 ndotl_projection;
uniform vec2 ndotl_resolution;
uniform float ndotl_line_width;  // In pixels
uniform float ndotl_handedness;  // -1 if the model matrix mirrors

void main() {
    vec2 pixel = 2.0 * ndotl_piece.xy / ndotl_resolution;
    // The band lies twice its width behind its face, which hides it where the back of an open mesh is seen.
    float farther = 1.0 + 4.0 * ndotl_line_width / (ndotl_resolution.y * ndotl_projection[1][1]);
    vec3 corners[3];
    for (int i = 0; i < 3; i++) {
        vec4 clip = gl_in[i].gl_Position;
        if (clip.w <= 0.0) return;
        corners[i] = vec3(clip.xy / pixel, clip.z + ndotl_projection[3][2] * (1.0 / farther - 1.0)) / clip.w;
    }
    vec2 first = corners[1].xy - corners[0].xy, second = corners[2].xy - corners[0].xy;
    float winding = sign(first.x * second.y - first.y * second.x);
    if (winding * ndotl_handedness >= 0.0) return;

    // Five points round off each corner, and the last one closes the band.
    for (int i = 0; i < 16; i++) {
        int at = i / 5 % 3;
        vec3 corner = corners[at];
        vec2 arriving = normalize(corner.xy - corners[(at + 2) % 3].xy);
        vec2 leaving = normalize(corners[(at + 1) % 3].xy - corner.xy);
        float turn = acos(clamp(dot(arriving, leaving), -1.0, 1.0)) * float(i % 5) / 4.0;
        vec2 outwards = cos(turn) * winding * vec2(arriving.y, -arriving.x) + sin(turn) * arriving;
        gl_Position = vec4(corner.xy * pixel, corner.z, 1.0);
        EmitVertex();
        gl_Position = vec4((corner.xy + ndotl_line_width * outwards) * pixel, corner.z, 1.0);
        EmitVertex();
    }
}
