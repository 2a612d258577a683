// A white surface whose normal is +Z, under a white light, and a grid of the directions that it can be seen from.
#include "lighting.glsl"
#include "samples.glsl"

uniform vec3 ndotl_table_light;  // A unit direction
uniform vec2 ndotl_table_size;

const float ndotl_pi = 3.14159265;

vec3 ndotl_response(vec3 l, vec3 v) {
    Surface s = Surface(vec3(0.0), vec3(0.0, 0.0, 1.0), v, vec3(1.0, 0.0, 0.0), vec3(0.0, 1.0, 0.0), vec2(0.5), vec3(1.0));
    return shade(s, Light(l, vec3(1.0)));
}

// How far out a ring of half vectors lies, from 0 to 1, and the derivative of that.
// The rings are evenly spaced in the logarithm near the normal, so that a highlight of any width gets its share.
vec2 ndotl_ring(float u) {
    float growth = exp(22.0 * (u - 0.5));
    float softplus = growth < 0.01 ? growth * (1.0 - 0.5 * growth) : log(1.0 + growth);
    return vec2(softplus, 22.0 * growth / (1.0 + growth)) / 11.0;
}

// The cosine and the sine of a spoke's angle.
vec2 ndotl_turn(float spoke, vec2 grid) {
    float angle = 2.0 * ndotl_pi * spoke / grid.x;
    return vec2(cos(angle), sin(angle));
}

// The viewer in one cell of a grid of spokes by rings, for a light above the surface.
// w is the cell's solid angle times the viewer's cosine. The caller works out `turn` and `ring`, which a loop can do more cheaply.
vec4 ndotl_viewer(vec3 l, vec2 turn, vec2 ring, vec2 grid) {
    float lean = length(l.xy);
    // Under a low light, a lobe about the mirror direction stretches across the plane of the light. Spokes crowd there.
    float stretch = sqrt(max(l.z, 1e-3));
    vec2 spoke = vec2(stretch * turn.x, turn.y);
    float d_phi = stretch / dot(spoke, spoke) * 2.0 * ndotl_pi / grid.x;
    spoke = normalize(spoke);
    // Each spoke ends where the viewer reaches the horizon.
    float end = 0.25 * ndotl_pi + 0.5 * atan(lean * spoke.x, l.z);
    float theta = end * ring.x, d_theta = end * ring.y / grid.y;
    // A GPU's sine is too coarse for the smallest angles.
    float sine = theta < 0.1 ? theta * (1.0 - theta * theta / 6.0) : sin(theta);
    vec2 along = lean > 0.0 ? l.xy / lean : vec2(1.0, 0.0);
    vec3 h = vec3(sine * (spoke.x * along + spoke.y * vec2(-along.y, along.x)), sqrt(1.0 - sine * sine));
    vec3 v = reflect(-l, h);
    return vec4(v, v.z * 4.0 * dot(v, h) * sine * d_theta * d_phi);
}
