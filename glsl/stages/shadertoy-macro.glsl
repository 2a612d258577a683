void ndotl_image(inout vec4 ndotl_c, vec2 ndotl_p) { mainImage(ndotl_c, ndotl_p); }
// Follows a Shadertoy shader whose mainImage is a macro, and makes a function of it.
// The call stands on the first line, which takes the number of the macro's own line.
#undef mainImage
void mainImage(out vec4 ndotl_c, vec2 ndotl_p) { ndotl_image(ndotl_c, ndotl_p); }
