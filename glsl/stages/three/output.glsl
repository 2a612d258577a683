// From what the model returns to what the renderer's target holds.
vec3 ndotl_to_target(vec3 shaded) {
#ifdef NDOTL_ENCODED
    vec3 light = max(shaded, 0.0);
#ifdef TONE_MAPPING
    light = toneMapping(light);
#endif
#else
    // The model shades in gamma space, and three.js expects light.
    vec3 shown = clamp(shaded, 0.0, 1.0);
    vec3 light = mix(pow((shown + 0.055) / 1.055, vec3(2.4)), shown / 12.92, step(shown, vec3(0.04045)));
#endif
    return linearToOutputTexel(vec4(light, 1.0)).rgb;
}
