// Terms of a microfacet BRDF. alpha is the width of the distribution; cosines are from 0 to 1.
#include "lib/constants.glsl"

// GGX: Walter et al., "Microfacet Models for Refraction through Rough Surfaces" (2007).
float ggx_from_sine(float sine2, float alpha) {
    float a2 = alpha * alpha;
    float d = mix(a2, 1.0, sine2);
    return a2 / (PI * d * d);
}

// A smooth surface's highlight lies where N·H is within rounding of 1. The cross product keeps its digits there.
float ggx_distribution(vec3 n, vec3 h, float alpha) {
    vec3 across = cross(n, h);
    return ggx_from_sine(dot(n, h) > 0.0 ? dot(across, across) : 1.0, alpha);
}

// The same from the cosine, which single precision limits to an alpha of about 0.01 or more.
float ggx_distribution(float NoH, float alpha) {
    return ggx_from_sine(max(1.0 - NoH * NoH, 0.0), alpha);
}

// The same paper's Smith masking G1, divided by 2 * cosine. The product of two is G / (4 NoL NoV),
// with no division by a cosine that may be 0.
float ggx_visibility(float cosine, float alpha) {
    float a2 = alpha * alpha;
    return 1.0 / (cosine + sqrt(a2 + (1.0 - a2) * cosine * cosine));
}

// Schlick, "An Inexpensive BRDF Model for Physically-based Rendering" (1994).
vec3 schlick_fresnel(float VoH, vec3 f0) {
    float m = 1.0 - VoH;
    return f0 + (1.0 - f0) * (m * m * m * m * m);
}
