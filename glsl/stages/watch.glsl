// The user's watch(x) becomes ndotl_watch(index, x). One pass keeps four of them, from ndotl_first_watch on.
uniform int ndotl_first_watch;

mat4 ndotl_watched = mat4(0.0);
// For each: its components, plus 10 for whole numbers or 20 for booleans. 0 if it was never reached.
vec4 ndotl_watch_types = vec4(0.0);

// A driver copies this into every call, so it has no loop and no branch.
void ndotl_keep(int index, vec4 value, int type) {
#ifdef NDOTL_READS_WATCHES
    bvec4 is_here = equal(ivec4(index - ndotl_first_watch), ivec4(0, 1, 2, 3));
    ndotl_watched = mat4(
        mix(ndotl_watched[0], value, is_here.xxxx), mix(ndotl_watched[1], value, is_here.yyyy),
        mix(ndotl_watched[2], value, is_here.zzzz), mix(ndotl_watched[3], value, is_here.wwww));
    ndotl_watch_types = mix(ndotl_watch_types, vec4(type), is_here);
#endif
}

#define NDOTL_OVERLOADS(one, two, three, four, kind) \
    void ndotl_watch(int index, one value) { ndotl_keep(index, vec4(value, 0.0, 0.0, 0.0), kind + 1); } \
    void ndotl_watch(int index, two value) { ndotl_keep(index, vec4(value, 0.0, 0.0), kind + 2); } \
    void ndotl_watch(int index, three value) { ndotl_keep(index, vec4(value, 0.0), kind + 3); } \
    void ndotl_watch(int index, four value) { ndotl_keep(index, vec4(value), kind + 4); }

NDOTL_OVERLOADS(float, vec2, vec3, vec4, 0)
NDOTL_OVERLOADS(int, ivec2, ivec3, ivec4, 10)
NDOTL_OVERLOADS(uint, uvec2, uvec3, uvec4, 10)
NDOTL_OVERLOADS(bool, bvec2, bvec3, bvec4, 20)
