// Samples a lighting model for the plots, on a white surface whose normal is +Z, under a white light.
//
// Row 0 is the lobe: x is the viewer's angle, from -90 to 90 degrees, with the light on the negative side.
// In the other rows, x is the light's angle from 0 to 90 degrees, and each holds one ring of the
// integral of the response times the viewer's cosine. The host adds the rings up.
#include "lighting.glsl"
#include "samples.glsl"

uniform float ndotl_light_angle;  // Radians from the normal
uniform vec2 ndotl_table_size;

layout(location = 0) out vec4 ndotl_output;

const float ndotl_pi = 3.14159265;
const int ndotl_spokes = 64;

vec3 ndotl_response(vec3 l, vec3 v) {
    Surface s = Surface(vec3(0.0), vec3(0.0, 0.0, 1.0), v, vec3(1.0, 0.0, 0.0), vec3(0.0, 1.0, 0.0), vec2(0.5), vec3(1.0));
    return shade(s, Light(l, vec3(1.0)));
}

vec3 ndotl_tilted(float angle) {
    return vec3(sin(angle), 0.0, cos(angle));
}

// How far out a ring of half vectors lies, from 0 to 1, and the derivative of that.
// The rings are evenly spaced in the logarithm near the normal, so that a highlight of any width gets its share.
vec2 ndotl_ring(float u) {
    float growth = exp(22.0 * (u - 0.5));
    float softplus = growth < 0.01 ? growth * (1.0 - 0.5 * growth) : log(1.0 + growth);
    return vec2(softplus, 22.0 * growth / (1.0 + growth)) / 11.0;
}

void main() {
    vec2 cell = floor(gl_FragCoord.xy);
    float x = cell.x / (ndotl_table_size.x - 1.0);
    bool is_lobe = cell.y == 0.0;
    vec3 l = ndotl_tilted(is_lobe ? -ndotl_light_angle : -0.5 * ndotl_pi * x);
    float rings = ndotl_table_size.y - 1.0;
    vec2 ring = ndotl_ring((cell.y - 0.5) / rings);
    // Under a low light, a lobe about the mirror direction stretches across the plane of the light. Spokes crowd there.
    float stretch = sqrt(max(l.z, 1e-3));

    vec3 sum = vec3(0.0);
    for (int i = 0; i < (is_lobe ? 1 : ndotl_spokes); i++) {
        float turn = 2.0 * ndotl_pi * (float(i) + 0.5) / float(ndotl_spokes);
        vec2 spoke = vec2(stretch * cos(turn), sin(turn));
        float d_phi = stretch / dot(spoke, spoke) * 2.0 * ndotl_pi / float(ndotl_spokes);
        spoke = normalize(spoke);
        // Each spoke ends where the viewer reaches the horizon.
        float end = 0.25 * ndotl_pi + 0.5 * atan(l.x * spoke.x, l.z);
        float theta = end * ring.x, d_theta = end * ring.y / rings;
        // A GPU's sine is too coarse for the smallest angles.
        float sine = theta < 0.1 ? theta * (1.0 - theta * theta / 6.0) : sin(theta);
        vec3 h = vec3(sine * spoke, sqrt(1.0 - sine * sine));
        vec3 v = is_lobe ? ndotl_tilted(ndotl_pi * (x - 0.5)) : reflect(-l, h);
        float weight = is_lobe ? 1.0 : v.z * 4.0 * dot(v, h) * sine * d_theta * d_phi;
        if (is_lobe || v.z > 0.0) sum += weight * ndotl_response(l, v);
    }
    ndotl_output = vec4(sum, 1.0);
#ifdef NDOTL_GUARDS_LOOPS
    if (ndotl_loops_were_cut()) ndotl_output.a = ndotl_cut_off;
#endif
}
