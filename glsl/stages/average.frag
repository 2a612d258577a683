// Turns a pixel's samples into its colour, where they are ready to show and have been clamped by an eight-bit target.
#if NDOTL_SAMPLES > 1
uniform sampler2DMS ndotl_shaded;
#else
uniform sampler2D ndotl_shaded;
#endif
uniform ivec2 ndotl_origin;  // The pixel of this target at which the shaded ones start

layout(location = 0) out vec4 ndotl_output;

void main() {
    ivec2 first = (ivec2(gl_FragCoord.xy) - ndotl_origin) * NDOTL_SCALE;
    vec4 sum = vec4(0.0);
    for (int i = 0; i < NDOTL_SCALE * NDOTL_SCALE; i++) {
        ivec2 texel = first + ivec2(i % NDOTL_SCALE, i / NDOTL_SCALE);
        for (int j = 0; j < NDOTL_SAMPLES; j++) sum += texelFetch(ndotl_shaded, texel, j);
    }
    ndotl_output = sum / float(NDOTL_SCALE * NDOTL_SCALE * NDOTL_SAMPLES);
}
