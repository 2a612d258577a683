// What one step has drawn of the mesh: a colour, or a surface that is yet to be lit. Alpha is 0 where it is not.
#include "layers.glsl"

uniform sampler2D ndotl_surfaces[ndotl_layers];
uniform ivec2 ndotl_surfaces_shift;  // From this target's pixels to those

// Those layers hold only the part of the view that the mesh can be in.
vec4 ndotl_read_surface(sampler2D layer) {
    ivec2 texel = ivec2(gl_FragCoord.xy) + ndotl_surfaces_shift, size = textureSize(ndotl_surfaces[0], 0);
    return all(lessThan(uvec2(texel), uvec2(size))) ? texelFetch(layer, texel, 0) : vec4(0.0);
}
