#ifdef NDOTL_TEXTURED
// The material's colour texture.
uniform sampler2D ndotl_albedo_map;
uniform vec4 ndotl_albedo_transform;  // A scale and an offset

vec3 ndotl_texel(vec2 uv) {
    return texture(ndotl_albedo_map, uv * ndotl_albedo_transform.xy + ndotl_albedo_transform.zw).rgb;
}
#endif

#ifdef NDOTL_NORMAL_MAPPED
uniform sampler2D ndotl_normal_map;
uniform vec4 ndotl_normal_transform;  // A scale and an offset
uniform float ndotl_normal_strength;  // 0 for a material that has no map

// MikkTSpace wants the frame as it was interpolated, not made unit again.
vec3 ndotl_apply_normal_map(vec3 normal, vec4 tangent, vec2 uv) {
    vec3 m = texture(ndotl_normal_map, uv * ndotl_normal_transform.xy + ndotl_normal_transform.zw).xyz * 2.0 - 1.0;
    vec3 bitangent = cross(normal, tangent.xyz) * (tangent.w < 0.0 ? -1.0 : 1.0);
    return (m.x * tangent.xyz + m.y * bitangent) * ndotl_normal_strength + max(m.z, 1e-3) * normal;
}
#endif
