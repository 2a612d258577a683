// glTF's metallic-roughness material, from the mesh's own factors and maps.
// The glTF 2.0 specification, appendix B; lib/microfacet.glsl cites the terms.
#pragma ndotl linear
#include "lib/microfacet.glsl"
#include "lib/specular.glsl"

uniform vec3  tint            = vec3(1.0);  // color Multiplies the material's base colour
uniform float roughness_shift = 0.0;        // range(-1, 1) Added to the material's roughness
uniform float metallic_shift  = 0.0;        // range(-1, 1) Added to the material's metalness

vec3 shade(Surface s, Light light) {
    vec3 h = half_vector(light.direction, s.view);
    float NoL = clamp(dot(s.normal, light.direction), 0.0, 1.0);
    float NoV = min(abs(dot(s.normal, s.view)), 1.0);
    float VoH = clamp(dot(s.view, h), 0.0, 1.0);
    float roughness = clamp(s.roughness + roughness_shift, 0.0, 1.0);
    // A perfect mirror's highlight has no width, and so no finite brightness.
    float alpha = max(roughness * roughness, 1e-3);

    vec3 base = tint * s.albedo;
    float specular = ggx_distribution(s.normal, h, alpha) * ggx_visibility(NoL, alpha) * ggx_visibility(NoV, alpha);
    vec3 dielectric = mix(base / PI, vec3(specular), schlick_fresnel(VoH, vec3(0.04)));
    vec3 metal = specular * schlick_fresnel(VoH, base);
    vec3 f = mix(dielectric, metal, clamp(s.metallic + metallic_shift, 0.0, 1.0));
    // An occlusion map dims only the light that comes from all round.
    return PI * f * NoL * light.color * (light.is_environment ? s.occlusion : 1.0);
}

vec3 shade_ambient(Surface s, vec3 ambient) {
    return ambient * tint * s.albedo * s.occlusion + s.emission;
}
