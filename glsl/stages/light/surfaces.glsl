// What one step has drawn of the mesh: a colour, or a surface that is yet to be lit. Alpha is 0 where it is not.
//
//   0  The position; 1    2  The tangent, with its handedness    4  The lift of shadow rays
//   1  The normal; U      3  The albedo; V
uniform sampler2D ndotl_surfaces[5];
uniform ivec2 ndotl_surfaces_shift;  // From this target's pixels to those

// Those layers hold only the part of the view that the mesh can be in.
vec4 ndotl_read_surface(sampler2D layer) {
    ivec2 texel = ivec2(gl_FragCoord.xy) + ndotl_surfaces_shift, size = textureSize(ndotl_surfaces[0], 0);
    return all(lessThan(uvec2(texel), uvec2(size))) ? texelFetch(layer, texel, 0) : vec4(0.0);
}
