// Lookups in a panorama. Its first row is +Y, its middle column -Z, and +X is right of that.
uniform mat3 ndotl_panorama_to_world;

vec2 ndotl_panorama_uv(vec3 world) {
    vec3 d = world * ndotl_panorama_to_world;
    return vec2(0.5 + atan(d.x, 1e-20 - d.z) / 6.2831853, atan(length(d.xz), d.y) / 3.14159265);
}
