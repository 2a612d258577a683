#include "map-uv.glsl"

#ifdef NDOTL_TURNS_MAPS
in vec2 ndotl_second_uv;
#endif

#ifdef NDOTL_TEXTURED
// The material's colour texture.
uniform sampler2D ndotl_albedo_map;
uniform vec4 ndotl_albedo_transform;  // A scale and an offset
#ifdef NDOTL_TURNS_MAPS
uniform vec3 ndotl_albedo_turn;
#endif

vec3 ndotl_texel(vec2 uv) {
    return texture(ndotl_albedo_map, ndotl_map_uv(uv, ndotl_second_uv, ndotl_albedo_transform, ndotl_albedo_turn)).rgb;
}
#endif

#ifdef NDOTL_NORMAL_MAPPED
uniform sampler2D ndotl_normal_map;
uniform vec4 ndotl_normal_transform;  // A scale and an offset
#ifdef NDOTL_TURNS_MAPS
uniform vec3 ndotl_normal_turn;
#endif
uniform float ndotl_normal_strength;  // 0 for a material that has no map

// MikkTSpace wants the frame as it was interpolated, not made unit again.
vec3 ndotl_apply_normal_map(vec3 normal, vec4 tangent, vec2 uv) {
    vec3 m = texture(ndotl_normal_map, ndotl_map_uv(uv, ndotl_second_uv, ndotl_normal_transform, ndotl_normal_turn)).xyz * 2.0 - 1.0;
    vec3 bitangent = cross(normal, tangent.xyz) * (tangent.w < 0.0 ? -1.0 : 1.0);
    return (m.x * tangent.xyz + m.y * bitangent) * ndotl_normal_strength + max(m.z, 1e-3) * normal;
}
#endif

#ifdef NDOTL_MEMBER_MAPS
// Numbers are read where glTF packs them, so a map may be grey or packed.
#endif
#ifdef NDOTL_ROUGHNESS_MAP
uniform sampler2D ndotl_roughness_map;
uniform vec4 ndotl_roughness_transform;  // A scale and an offset
#ifdef NDOTL_TURNS_MAPS
uniform vec3 ndotl_roughness_turn;
#endif

float ndotl_roughness_texel(vec2 uv) {
    return texture(ndotl_roughness_map, ndotl_map_uv(uv, ndotl_second_uv, ndotl_roughness_transform, ndotl_roughness_turn)).g;
}
#endif

#ifdef NDOTL_METALLIC_MAP
uniform sampler2D ndotl_metallic_map;
uniform vec4 ndotl_metallic_transform;  // A scale and an offset
#ifdef NDOTL_TURNS_MAPS
uniform vec3 ndotl_metallic_turn;
#endif

float ndotl_metallic_texel(vec2 uv) {
    return texture(ndotl_metallic_map, ndotl_map_uv(uv, ndotl_second_uv, ndotl_metallic_transform, ndotl_metallic_turn)).b;
}
#endif

#ifdef NDOTL_OCCLUSION_MAP
uniform sampler2D ndotl_occlusion_map;
uniform vec4 ndotl_occlusion_transform;  // A scale and an offset
#ifdef NDOTL_TURNS_MAPS
uniform vec3 ndotl_occlusion_turn;
#endif
uniform float ndotl_material_occlusion;  // How strongly the map counts

float ndotl_occlusion_texel(vec2 uv) {
    return mix(1.0, texture(ndotl_occlusion_map, ndotl_map_uv(uv, ndotl_second_uv, ndotl_occlusion_transform, ndotl_occlusion_turn)).r, ndotl_material_occlusion);
}
#endif

#ifdef NDOTL_SPECULAR_MAP
uniform sampler2D ndotl_specular_map;
uniform vec4 ndotl_specular_transform;  // A scale and an offset
#ifdef NDOTL_TURNS_MAPS
uniform vec3 ndotl_specular_turn;
#endif

vec3 ndotl_specular_texel(vec2 uv) {
    return texture(ndotl_specular_map, ndotl_map_uv(uv, ndotl_second_uv, ndotl_specular_transform, ndotl_specular_turn)).rgb;
}
#endif

#ifdef NDOTL_EMISSION_MAP
uniform sampler2D ndotl_emission_map;
uniform vec4 ndotl_emission_transform;  // A scale and an offset
#ifdef NDOTL_TURNS_MAPS
uniform vec3 ndotl_emission_turn;
#endif

vec3 ndotl_emission_texel(vec2 uv) {
    return texture(ndotl_emission_map, ndotl_map_uv(uv, ndotl_second_uv, ndotl_emission_transform, ndotl_emission_turn)).rgb;
}
#endif
