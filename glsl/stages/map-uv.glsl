#ifdef NDOTL_TURNS_MAPS
// Where a map is read. A transform is a scale and an offset; a turn is a cosine, a sine, and 1 for the second UVs.
vec2 ndotl_turned_uv(vec2 uv, vec2 second_uv, vec4 transform, vec3 turn) {
    return mat2(turn.x, turn.y, -turn.y, turn.x) * (mix(uv, second_uv, turn.z) * transform.xy) + transform.zw;
}
#define ndotl_map_uv(uv, second_uv, transform, turn) ndotl_turned_uv(uv, second_uv, transform, turn)
#else
#define ndotl_map_uv(uv, second_uv, transform, turn) uv * transform.xy + transform.zw
#endif
