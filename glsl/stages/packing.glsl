#if __VERSION__ < 420 && !defined(NDOTL_ES)
#ifndef GL_ARB_shading_language_packing
// GLSL ES 3.00 has these functions. Desktop GLSL has them from 4.20 on or by an extension, and macOS has neither.

// Drops `count` bits, rounding to the nearest, and a tie to even.
uint ndotl_shift_rounded(uint bits, uint count) {
    return (bits + (1u << (count - 1u)) - 1u + ((bits >> count) & 1u)) >> count;
}

uint ndotl_to_half(float x) {
    uint bits = floatBitsToUint(x), size = bits & 0x7fffffffu, sign_bit = (bits >> 16) & 0x8000u;
    if (size > 0x7f800000u) return sign_bit | 0x7e00u;
    if (size >= 0x38800000u) return sign_bit | min(ndotl_shift_rounded(size - 0x38000000u, 13u), 0x7c00u);
    // Below the smallest normal half, the steps are 2^-24.
    return sign_bit | uint(roundEven(abs(x) * 16777216.0));
}

float ndotl_from_half(uint bits) {
    uint size = bits & 0x7fffu, sign_bit = (bits & 0x8000u) << 16;
    uint wide = size < 0x400u ? floatBitsToUint(float(size) / 16777216.0)
        : (size << 13) + (size >= 0x7c00u ? 0x70000000u : 0x38000000u);
    return uintBitsToFloat(sign_bit | wide);
}

uint ndotl_join16(uvec2 v) { return (v.x & 0xffffu) | (v.y << 16); }
uvec2 ndotl_split16(uint p) { return uvec2(p & 0xffffu, p >> 16); }
uint ndotl_join8(uvec4 v) { return (v.x & 0xffu) | ((v.y & 0xffu) << 8) | ((v.z & 0xffu) << 16) | (v.w << 24); }
uvec4 ndotl_split8(uint p) { return (uvec4(p) >> uvec4(0u, 8u, 16u, 24u)) & 0xffu; }

uint ndotl_pack_half(vec2 v) { return ndotl_join16(uvec2(ndotl_to_half(v.x), ndotl_to_half(v.y))); }
vec2 ndotl_unpack_half(uint p) { return vec2(ndotl_from_half(p & 0xffffu), ndotl_from_half(p >> 16)); }
uint ndotl_pack_snorm16(vec2 v) { return ndotl_join16(uvec2(ivec2(roundEven(clamp(v, -1.0, 1.0) * 32767.0)))); }
vec2 ndotl_unpack_snorm16(uint p) { return max(vec2(ivec2(ndotl_split16(p) << 16) >> 16) / 32767.0, -1.0); }
#define packHalf2x16 ndotl_pack_half
#define unpackHalf2x16 ndotl_unpack_half
#define packSnorm2x16 ndotl_pack_snorm16
#define unpackSnorm2x16 ndotl_unpack_snorm16

#if __VERSION__ < 400
uint ndotl_pack_unorm16(vec2 v) { return ndotl_join16(uvec2(roundEven(clamp(v, 0.0, 1.0) * 65535.0))); }
vec2 ndotl_unpack_unorm16(uint p) { return vec2(ndotl_split16(p)) / 65535.0; }
uint ndotl_pack_unorm8(vec4 v) { return ndotl_join8(uvec4(roundEven(clamp(v, 0.0, 1.0) * 255.0))); }
vec4 ndotl_unpack_unorm8(uint p) { return vec4(ndotl_split8(p)) / 255.0; }
uint ndotl_pack_snorm8(vec4 v) { return ndotl_join8(uvec4(ivec4(roundEven(clamp(v, -1.0, 1.0) * 127.0)))); }
vec4 ndotl_unpack_snorm8(uint p) { return max(vec4(ivec4(ndotl_split8(p) << 24) >> 24) / 127.0, -1.0); }
#define packUnorm2x16 ndotl_pack_unorm16
#define unpackUnorm2x16 ndotl_unpack_unorm16
#define packUnorm4x8 ndotl_pack_unorm8
#define unpackUnorm4x8 ndotl_unpack_unorm8
#define packSnorm4x8 ndotl_pack_snorm8
#define unpackSnorm4x8 ndotl_unpack_snorm8
#endif
#endif
#endif
