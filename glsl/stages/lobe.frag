// Samples a lighting model for the plots.
//
// Row 0 is the lobe: x is the viewer's angle, from -90 to 90 degrees, with the light on the negative side.
// In the other rows, x is the light's angle from 0 to 90 degrees, and each holds one ring of the
// integral of the response times the viewer's cosine. The host adds the rings up.
#include "hemisphere.glsl"

layout(location = 0) out vec4 ndotl_output;

const int ndotl_spokes = 48;

vec3 ndotl_tilted(float angle) {
    return vec3(sin(angle), 0.0, cos(angle));
}

void main() {
    vec2 cell = floor(gl_FragCoord.xy), grid = vec2(ndotl_spokes, ndotl_table_size.y - 1.0);
    float x = cell.x / (ndotl_table_size.x - 1.0);
    bool is_lobe = cell.y == 0.0;
    vec3 l = is_lobe ? ndotl_table_light : ndotl_tilted(-0.5 * ndotl_pi * x);

    vec2 ring = ndotl_ring((cell.y - 0.5) / grid.y), turn = ndotl_turn(0.5, grid), by = ndotl_turn(1.0, grid);
    vec3 sum = vec3(0.0);
    for (int i = 0; i < (is_lobe ? 1 : ndotl_spokes); i++) {
        vec4 v = is_lobe ? vec4(ndotl_tilted(ndotl_pi * (x - 0.5)), 1.0) : ndotl_viewer(l, turn, ring, grid);
        if (is_lobe || v.z > 0.0) sum += v.w * ndotl_response(l, v.xyz);
        turn = mat2(by, -by.y, by.x) * turn;
    }
    ndotl_output = vec4(sum, 1.0);
#ifdef NDOTL_GUARDS_LOOPS
    if (ndotl_loops_were_cut()) ndotl_output.a = ndotl_cut_off;
#endif
}
