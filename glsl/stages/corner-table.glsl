#ifdef NDOTL_MEMBER_MAPS
// Maps stay sharp on a surface that is lit at its corners: the model runs there for a table of texels, and each
// fragment interpolates the results by its own texels.
//
// There is a row for each of three roughnesses, the highest first. A row has each pair of a white or a black albedo
// with a full or no metalness, and then no specular. After the rows come a full emission, no ambient light and no
// alpha. Only channels that have a map take part.
#ifdef NDOTL_TEXTURED
const int ndotl_albedos = 2;
#else
const int ndotl_albedos = 1;
#endif
#ifdef NDOTL_METALLIC_MAP
const int ndotl_pairs = 2 * ndotl_albedos;
#else
const int ndotl_pairs = ndotl_albedos;
#endif
#ifdef NDOTL_SPECULAR_MAP
const int ndotl_columns = ndotl_pairs + 1;
#else
const int ndotl_columns = ndotl_pairs;
#endif
#ifdef NDOTL_ROUGHNESS_MAP
const int ndotl_emission_entry = 3 * ndotl_columns;
#else
const int ndotl_emission_entry = ndotl_columns;
#endif
#ifdef NDOTL_EMISSION_MAP
const int ndotl_occlusion_entry = ndotl_emission_entry + 1;
#else
const int ndotl_occlusion_entry = ndotl_emission_entry;
#endif
#ifdef NDOTL_OCCLUSION_MAP
const int ndotl_alpha_entry = ndotl_occlusion_entry + 1;
#else
const int ndotl_alpha_entry = ndotl_occlusion_entry;
#endif
#if defined(NDOTL_ALPHA) && defined(NDOTL_ALPHA_MAP)
const int ndotl_entries = ndotl_alpha_entry + 1;
#else
const int ndotl_entries = ndotl_alpha_entry;
#endif

#ifdef NDOTL_ROUGHNESS_MAP
uniform vec2 ndotl_roughness_range;  // The least and the most of the map's texels
#endif
#endif
