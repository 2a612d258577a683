// Makes a lighting model of a .brdf file's function, which lacks the cosine.
vec3 shade(Surface ndotl_s, Light ndotl_l) {
    float ndotl_cosine = dot(ndotl_s.normal, ndotl_l.direction);
    // Many BRDFs divide by a cosine, so they are not asked about light from behind.
    if (ndotl_cosine <= 0.0) return vec3(0.0);
    vec3 ndotl_f = BRDF(ndotl_l.direction, ndotl_s.view, ndotl_s.normal, ndotl_s.tangent, ndotl_s.bitangent);
#ifndef NDOTL_BARE_BRDF
    // A light of intensity 1 makes a white matte surface 1, and that surface's BRDF is 1 / pi.
    ndotl_f *= 3.14159265;
#endif
#ifndef NDOTL_PHYSICS
    ndotl_f = max(ndotl_f, 0.0);
#endif
    return ndotl_f * ndotl_cosine * ndotl_l.color;
}
