#ifdef NDOTL_PASSES_ALPHA
in vec3 ndotl_alpha_point;  // A place in the material's alpha map, and the alpha without the map
#ifdef NDOTL_ALPHA_MAP
uniform sampler2D ndotl_alpha_map;
#endif

float ndotl_alpha_texel() {
#ifdef NDOTL_ALPHA_MAP
    return texture(ndotl_alpha_map, ndotl_alpha_point.xy).a;
#else
    return 1.0;
#endif
}
#endif

#ifdef NDOTL_CUTOUTS
uniform float ndotl_material_cutoff;
#ifdef NDOTL_BLENDS
uniform float ndotl_material_blends;  // 1 or 0
#endif

// How much of the fragment the material covers. It is 0 where it is cut out.
float ndotl_coverage() {
    float alpha = ndotl_alpha_point.z * ndotl_alpha_texel();
    // Interpolation may leave an alpha that equals the cutoff just under it.
    float kept = step(ndotl_material_cutoff * 0.99999, alpha);
#ifdef NDOTL_BLENDS
    kept *= mix(1.0, clamp(alpha, 0.0, 1.0), ndotl_material_blends);
#endif
    return kept;
}
#endif
