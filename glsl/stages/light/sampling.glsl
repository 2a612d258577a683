// Where a pixel's samples lie. A picture is the mean of several steps, each of which takes a share of them.
uniform ivec4 ndotl_step;    // This step, the number of steps, and what turns gl_FragCoord into a pixel of the view
uniform vec2 ndotl_effort;   // For each step: shadow rays towards the sky, and the share of a soft light's samples

const float ndotl_pi = 3.14159265;

// A pixel's place in a pattern of 25, which any square of 5 by 5 pixels holds once: the filter gathers them all.
int ndotl_slot = 0;
// Offsets that differ at every pixel, for samples that are not filtered.
vec2 ndotl_offset = vec2(0.5);

float ndotl_luminance(vec3 c) {
    return dot(c, vec3(0.2126, 0.7152, 0.0722));
}

void ndotl_seed() {
#ifdef NDOTL_FRAGMENT
    uvec2 pixel = uvec2(ivec2(gl_FragCoord.xy) + ndotl_step.zw + 50);
    // Neighbours are far apart in the pattern.
    ndotl_slot = int((pixel.x + 2u * pixel.y) % 5u * 5u + (pixel.x + 3u * pixel.y) % 5u);
    // Roberts's R2 sequence, and a second lattice like it, in fixed point: their noise has only high frequencies.
    uvec2 bits = pixel.x * uvec2(3242174889u, 1779033703u) + pixel.y * uvec2(2447445413u, 3144134277u);
    ndotl_offset = vec2(bits >> 8u) / 16777216.0;
#else
    // All corners take the same directions, so that their errors are alike and leave no blotches.
    ndotl_slot = 12;
#endif
}

// Sample `index` of this step's `count`, on a Fibonacci lattice that all steps and all 25 slots share.
vec2 ndotl_shared_sample(int index, int count) {
    int number = (index * ndotl_step.y + ndotl_step.x) * 25 + ndotl_slot;
    uint turn = uint(number) * 2654435769u;
    return vec2((float(number) + 0.5) / float(count * ndotl_step.y * 25), float(turn >> 8u) / 16777216.0);
}

// The same on a lattice of the pixel's own.
vec2 ndotl_own_sample(int index, int count) {
    int number = index * ndotl_step.y + ndotl_step.x;
    uint turn = uint(number) * 2654435769u;
    return vec2((float(number) + ndotl_offset.x) / float(count * ndotl_step.y), fract(float(turn >> 8u) / 16777216.0 + ndotl_offset.y));
}

// Two unit vectors across `n`, and `n`. Duff et al., "Building an Orthonormal Basis, Revisited" (2017).
mat3 ndotl_frame(vec3 n) {
    float side = n.z < 0.0 ? -1.0 : 1.0, a = -1.0 / (side + n.z), b = n.x * n.y * a;
    return mat3(1.0 + side * n.x * n.x * a, side * b, -side * n.x, b, side + n.y * n.y * a, -n.y, n);
}

// An evenly spread direction within a cap about +Z. `height` is 1 minus the cosine of the cap's radius.
vec3 ndotl_in_cap(vec2 u, float height) {
    float drop = u.x * height, turn = 2.0 * ndotl_pi * u.y;
    return vec3(sqrt(max(drop * (2.0 - drop), 0.0)) * vec2(cos(turn), sin(turn)), 1.0 - drop);
}
