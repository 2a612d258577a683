// One channel of the material, as it is shown alone. NDOTL_CHANNEL names one of these functions.
#include "srgb.glsl"

vec3 ndotl_as_on_screen(vec3 color) {
#ifdef NDOTL_LINEAR
    color = ndotl_encode_srgb(max(color, 0.0));
#endif
    return min(color, 1.0);
}

vec3 ndotl_show_albedo(Surface s) { return ndotl_as_on_screen(s.albedo); }
vec3 ndotl_show_normal(Surface s) { return 0.5 + 0.5 * s.normal; }
vec3 ndotl_show_roughness(Surface s) { return vec3(s.roughness); }
vec3 ndotl_show_metallic(Surface s) { return vec3(s.metallic); }
vec3 ndotl_show_occlusion(Surface s) { return vec3(s.occlusion); }
vec3 ndotl_show_alpha(Surface s) { return vec3(s.alpha); }
vec3 ndotl_show_specular(Surface s) { return ndotl_as_on_screen(s.specular); }
vec3 ndotl_show_emission(Surface s) { return ndotl_as_on_screen(s.emission); }
