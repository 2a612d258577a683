// The layers of the surfaces' buffer. Those after 4 are there only if the mesh and the model need them.
//
//   0  The position; 1    2  The tangent, with its handedness    4  The lift of shadow rays
//   1  The normal; U      3  The albedo; V
//
// Then the veil, which is the light of blended materials with premultiplied alpha; the roughness, metalness, occlusion
// and alpha; the emission; the specular colour.
#ifdef NDOTL_VEIL
const int ndotl_veil_layer = 5, ndotl_member_layer = 6;
#else
const int ndotl_member_layer = 5;
#endif
#if defined(NDOTL_SPECULAR)
const int ndotl_layers = ndotl_member_layer + 3;
#elif defined(NDOTL_EMISSION)
const int ndotl_layers = ndotl_member_layer + 2;
#elif defined(NDOTL_MEMBERS)
const int ndotl_layers = ndotl_member_layer + 1;
#else
const int ndotl_layers = ndotl_member_layer;
#endif
