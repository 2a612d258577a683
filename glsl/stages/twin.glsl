// Stands before a text whose numbers have been lifted into uniforms.
//
// pow() of a negative number is undefined, yet compilers turn a constant exponent of 1, 2 or 4 into products, and
// shaders rely on that. Here the exponent is no longer constant.
float ndotl_pow(float ndotl_x, float ndotl_y) {
    float ndotl_power = pow(ndotl_x, ndotl_y), ndotl_square = ndotl_x * ndotl_x, ndotl_fourth = ndotl_square * ndotl_square;
    return mix(mix(mix(ndotl_power, ndotl_x, ndotl_y == 1.0), ndotl_square, ndotl_y == 2.0), ndotl_fourth, ndotl_y == 4.0);
}

vec2 ndotl_pow(vec2 ndotl_x, vec2 ndotl_y) {
    return vec2(ndotl_pow(ndotl_x.x, ndotl_y.x), ndotl_pow(ndotl_x.y, ndotl_y.y));
}

vec3 ndotl_pow(vec3 ndotl_x, vec3 ndotl_y) {
    return vec3(ndotl_pow(ndotl_x.xy, ndotl_y.xy), ndotl_pow(ndotl_x.z, ndotl_y.z));
}

vec4 ndotl_pow(vec4 ndotl_x, vec4 ndotl_y) {
    return vec4(ndotl_pow(ndotl_x.xy, ndotl_y.xy), ndotl_pow(ndotl_x.zw, ndotl_y.zw));
}
