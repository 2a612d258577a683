// What a lighting model is given. Vectors are in world space; directions are of unit length.
struct Surface {
    vec3 position, normal, view, tangent, bitangent;
    vec2 uv;
    vec3 albedo;
};

struct Light {
    vec3 direction, color;
    float shadow;     // 1 in full light, and 0 in full shadow
    vec3 unshadowed;  // The colour before the shadow dims it
};

// A light that is made from a direction and a colour has no shadow.
#define Light(direction, color) Light(direction, color, 1.0, color)
