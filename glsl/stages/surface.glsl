// What a lighting model is given. Vectors are in world space; directions are of unit length.
struct Surface {
    vec3 position, normal, view, tangent, bitangent;
    vec2 uv;
    vec3 albedo;
};

struct Light {
    vec3 direction, color;
};
