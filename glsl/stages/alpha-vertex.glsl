#ifdef NDOTL_PASSES_ALPHA
#include "map-uv.glsl"

uniform float ndotl_material_alpha;
#ifdef NDOTL_ALPHA_MAP
uniform vec4 ndotl_alpha_transform;  // A scale and an offset
#ifdef NDOTL_TURNS_MAPS
uniform vec3 ndotl_alpha_turn;
#endif
#endif

// Where a vertex lies in the material's alpha map, and its alpha without the map.
vec3 ndotl_alpha_at(vec2 ndotl_first, vec2 ndotl_second, float ndotl_own) {
#ifdef NDOTL_ALPHA_MAP
    ndotl_first = ndotl_map_uv(ndotl_first, ndotl_second, ndotl_alpha_transform, ndotl_alpha_turn);
#endif
    return vec3(ndotl_first, ndotl_material_alpha * ndotl_own);
}
#endif
