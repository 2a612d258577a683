// Adds one step's estimate at a pixel to the sums of the steps before it. compose.frag reads them.
//
//   0  All light but the sky's; the coverage       3  The sky's light that was reached; the normal's X on screen
//   1  The soft lights; their reached luminance    4  The sky's light that was sought; the normal's Y on screen
//   2  The sky with no shadows; the distance       5  For a floor that shows only shadows: its darkness; its coverage
#include "../samples.glsl"

layout(location = 0) out vec4 ndotl_output[6];

uniform mat4 ndotl_view;

void ndotl_add_to_history(Surface s, ndotl_Estimate estimate, float coverage) {
    vec2 normal = (mat3(ndotl_view) * ndotl_lift.xyz).xy;
    ndotl_output[0] = coverage * vec4(estimate.lights.all, 1.0);
    ndotl_output[1] = coverage * vec4(estimate.lights.soft, estimate.lights.soft_reached);
    ndotl_output[2] = coverage * vec4(estimate.sky.unshadowed, distance(s.position, ndotl_camera));
    ndotl_output[3] = coverage * vec4(estimate.sky.reached, normal.x);
    ndotl_output[4] = coverage * vec4(estimate.sky.sought, normal.y);
    ndotl_output[5] = vec4(0.0);
#ifdef NDOTL_GUARDS_LOOPS
    if (ndotl_loops_were_cut()) ndotl_output[0].a = ndotl_cut_off;
#endif
}
