// Shares the fragments of blended materials out between the surfaces, which are lit once a pixel, and the veil, where
// each fragment is lit as it is drawn.
//
// Leaves and hair have soft edges in many layers, and lighting them all would take a hundred times as long. So an edge
// is a surface in as large a share of the steps as it has alpha. Only wide areas, where that would show, are a veil.
#include "../alpha-fragment.glsl"
#include "sampling.glsl"

// What covers this much of a pixel is always a surface.
const float ndotl_solid = 0.99;

// Whether the map spans so few pixels that its edges have been blurred away.
bool ndotl_is_far() {
    vec2 change = fwidth(ndotl_alpha_point.xy);
    return max(change.x, change.y) > 0.06;
}

bool ndotl_is_in_veil(float coverage) {
#ifdef NDOTL_ALPHA_MAP
    bvec2 is_fine = bvec2(fwidth(ndotl_alpha_texel()) > 0.08, ndotl_is_far());
    // A material that has no map gets one white texel.
    if (any(is_fine) && textureSize(ndotl_alpha_map, 0) != ivec2(1)) return false;
#endif
    return coverage > 0.0 && coverage < ndotl_solid;
}

// `place` is the fragment's position, in lengths of a few pixels.
bool ndotl_is_surface(float coverage, vec3 place) {
    ndotl_seed();
    // Blurred maps overlap everywhere, so each layer starts at a step of its own. On a sharp edge that would be noise.
    float start = ndotl_is_far() ? ndotl_offset.x + dot(place, vec3(0.83, 0.61, 1.0)) : 0.0;
    float threshold = fract(start + (float(ndotl_step.x) + 0.5) / float(ndotl_step.y));
    bool is_in_veil = ndotl_is_in_veil(coverage);
    return coverage >= ndotl_solid || coverage > threshold && !is_in_veil;
}
