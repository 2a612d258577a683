// Samples a lighting model under one light, from every side, for `check --physical`.
//
// A pixel is a cell of the grid of viewers. Row 0 has no area: it holds the normal, the light's own direction and
// the mirror direction exactly, since formulas tend to break down there.
#include "hemisphere.glsl"

layout(location = 0) out vec4 ndotl_output;
layout(location = 1) out vec4 ndotl_swapped;  // With the light and the viewer in each other's place
layout(location = 2) out vec4 ndotl_seen_from;

void main() {
    vec2 cell = floor(gl_FragCoord.xy);
    vec3 l = ndotl_table_light, above = vec3(l.xy, abs(l.z));
    vec2 grid = ndotl_table_size - vec2(0.0, 1.0);
    vec4 v = ndotl_viewer(above, ndotl_turn(cell.x + 0.5, grid), ndotl_ring((cell.y - 0.5) / grid.y), grid);
    if (cell.y == 0.0) v = vec4(cell.x == 0.0 ? vec3(0.0, 0.0, 1.0) : cell.x == 1.0 ? above : vec3(-l.xy, above.z), 0.0);
    ndotl_seen_from = v;
    ndotl_swapped = vec4(ndotl_response(v.xyz, above), 1.0);
    ndotl_output = vec4(ndotl_response(l, v.xyz), 1.0);
#ifdef NDOTL_GUARDS_LOOPS
    if (ndotl_loops_were_cut()) ndotl_output.a = ndotl_cut_off;
#endif
}
