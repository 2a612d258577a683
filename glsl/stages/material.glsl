#ifdef NDOTL_MEMBERS
// The material's factors. Only those that the model reads are compiled in.
#ifdef NDOTL_ROUGHNESS
uniform float ndotl_material_roughness;
#endif
#ifdef NDOTL_METALLIC
uniform float ndotl_material_metallic;
#endif
#ifdef NDOTL_SPECULAR
uniform vec3 ndotl_material_specular;
#endif
#ifdef NDOTL_EMISSION
uniform vec3 ndotl_material_emission;
#endif

void ndotl_apply_factors(inout Surface s) {
#ifdef NDOTL_ROUGHNESS
    s.roughness = ndotl_material_roughness;
#endif
#ifdef NDOTL_METALLIC
    s.metallic = ndotl_material_metallic;
#endif
#ifdef NDOTL_SPECULAR
    s.specular = ndotl_material_specular;
#endif
#ifdef NDOTL_EMISSION
    s.emission = ndotl_material_emission;
#endif
}
#endif

#ifdef NDOTL_REVERSES_BACK
uniform float ndotl_back_sign;  // -1 for the back faces of a material that has two sides
#endif

#ifdef NDOTL_UNLIT
uniform float ndotl_material_unlit;

// An unlit material gives its colour off. Black, rough metal reflects the least.
void ndotl_apply_unlit(inout Surface s) {
    if (ndotl_material_unlit == 0.0) return;
    s.emission = s.albedo;
    s.albedo = s.specular = vec3(0.0);
    s.roughness = s.metallic = 1.0;
}
#endif
