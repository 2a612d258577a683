// Cook-Torrance with GGX: microfacet reflection, from plastic to metal.
// Cook and Torrance, "A Reflectance Model for Computer Graphics" (1982); lib/microfacet.glsl cites the terms.
#pragma ndotl linear
#include "lib/microfacet.glsl"
#include "lib/specular.glsl"

uniform vec3  diffuse   = vec3(0.6);  // color
uniform float roughness = 0.4;        // range(0.05, 1) Squared, it is GGX's alpha
uniform float metallic  = 0.0;        // range(0, 1)

vec3 shade(Surface s, Light light) {
    vec3 h = half_vector(light.direction, s.view);
    float NoL = clamp(dot(s.normal, light.direction), 0.0, 1.0);
    float NoV = clamp(dot(s.normal, s.view), 0.0, 1.0);
    float VoH = clamp(dot(s.view, h), 0.0, 1.0);
    // A perfect mirror's highlight has no width, and so no finite brightness.
    float alpha = clamp(roughness * roughness, 1e-3, 1.0);

    vec3 base = diffuse * s.albedo;
    vec3 F = schlick_fresnel(VoH, mix(vec3(0.04), base, metallic));
    float D = ggx_distribution(s.normal, h, alpha);
    vec3 reflected = F * D * ggx_visibility(NoL, alpha) * ggx_visibility(NoV, alpha);
    return light.color * (base * (1.0 - metallic) + PI * reflected) * NoL;
}
