// What a lighting model is given. Vectors are in world space; directions are of unit length.
struct Surface {
    vec3 position, normal, view, tangent, bitangent;
    vec2 uv;
    vec3 albedo;
    float roughness, metallic, occlusion, alpha;
    vec3 specular, emission;
};

// A surface that is made from its geometry and its albedo is plastic.
#define Surface(position, normal, view, tangent, bitangent, uv, albedo) \
    Surface(position, normal, view, tangent, bitangent, uv, albedo, 0.5, 0.0, 1.0, 1.0, vec3(1.0), vec3(0.0))

struct Light {
    vec3 direction, color;
    float shadow;         // 1 in full light, and 0 in full shadow
    vec3 unshadowed;      // The colour before the shadow dims it
    bool is_environment;  // Whether it is a sample of the environment
};

// A light that is made from a direction and a colour has no shadow.
#define Light(direction, color) Light(direction, color, 1.0, color, false)
