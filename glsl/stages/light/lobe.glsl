// Finds out what kind of function the user's `shade` is, so that samples can go where it is large.
//
// It is taken to be a matte base and one GGX lobe about the mirror direction. A model that is neither only gets more
// noise from that guess, never another mean.
#include "sampling.glsl"

struct ndotl_Lobe {
    mat3 frame;  // From the lobe's space, where the normal is +Z, to the world
    vec3 view;   // In that space
    vec2 alpha;
    vec3 matte;  // shade / (N.L * light.color) away from the highlight
};

ndotl_Lobe ndotl_fit_lobe(Surface s, bool is_wanted) {
#ifdef NDOTL_TANGENTS
    mat3 frame = mat3(s.tangent, s.bitangent, s.normal);
#else
    vec3 across = cross(s.normal, s.view);
    mat3 frame = ndotl_frame(s.normal);
    if (dot(across, across) > 1e-6) frame = mat3(normalize(cross(across, s.normal)), normalize(across), s.normal);
#endif
    vec3 view = s.view * frame;
    // Interpolated normals face away from the camera near an outline.
    view = normalize(vec3(view.xy, max(abs(view.z), 0.01)));
    vec2 side = vec2(view.x < 0.0 ? -1.0 : 1.0, view.y < 0.0 ? -1.0 : 1.0);

    // Two probes of the base, one of the peak, and five for each axis, which bisect the width's logarithm.
    vec3 matte = vec3(1e30);
    float peak = 0.0, stride = 2.75;
    vec2 octave = vec2(-5.5);
    for (int i = 0; i < (is_wanted ? 13 : 0); i++) {
        vec2 axis = (i & 1) == 1 ? vec2(1.0, 0.0) : vec2(0.0, 1.0);
        vec3 h = normalize(vec3(i < 3 ? vec2(0.0) : axis * side * exp2(octave), 1.0));
        vec3 l = i < 2 ? vec3(0.8 * axis * side, 0.6) : reflect(-view, h);
        Light light = Light(frame * l, vec3(1.0));
#ifdef NDOTL_ENVIRONMENT
        light.is_environment = true;
#endif
        vec3 value = shade(s, light) / max(l.z, 0.01);
        float above = l.z > 0.0 ? ndotl_luminance(value - matte) : 0.0;
        matte = i < 2 ? min(matte, value) : matte;
        peak = i == 2 ? above : peak;
        // GGX has fallen to a quarter where the half vector's slope is alpha.
        octave += i < 3 ? vec2(0.0) : axis * (above > 0.25 * peak ? stride : -stride);
        stride *= i > 2 && (i & 1) == 0 ? 0.5 : 1.0;
    }
    matte = is_wanted && all(lessThan(abs(matte), vec3(1e20))) ? max(matte, 0.0) : vec3(0.0);
    bool has_lobe = peak > 0.02 * ndotl_luminance(matte);
    return ndotl_Lobe(frame, view, has_lobe ? min(1.15 * exp2(octave), 1.0) : vec2(1.0), matte);
}

// Dupuy and Benyoub, "Sampling Visible GGX Normals with Spherical Caps" (2023).
vec3 ndotl_sample_lobe(ndotl_Lobe lobe, vec2 u) {
    vec3 stretched = normalize(vec3(lobe.view.xy * lobe.alpha, lobe.view.z));
    vec3 h = ndotl_in_cap(u, 1.0 + stretched.z) + stretched;
    return lobe.frame * reflect(-lobe.view, normalize(vec3(h.xy * lobe.alpha, max(h.z, 1e-6))));
}

// The density with which ndotl_sample_lobe gives `l`, for each steradian.
float ndotl_lobe_density(ndotl_Lobe lobe, vec3 l) {
    vec3 h = l * lobe.frame + lobe.view;
    vec3 unstretched = vec3(h.xy / lobe.alpha, h.z);
    float ratio = dot(h, h) / max(dot(unstretched, unstretched), 1e-20);
    float masking = lobe.view.z + length(vec3(lobe.view.xy * lobe.alpha, lobe.view.z));
    return h.z > 0.0 ? ratio * ratio / (2.0 * ndotl_pi * lobe.alpha.x * lobe.alpha.y * masking) : 0.0;
}
