uniform vec3 u_light;  // A position. A directional light stands far away
uniform vec3 u_lightColor;
uniform float u_lightIntensity;
uniform float u_lightFalloff;
#if NDOTL_MORE_LIGHTS > 0
uniform vec4 u_moreLightVectors[NDOTL_MORE_LIGHTS];  // A position if w is 1, a direction if w is 0
uniform vec4 u_moreLightColors[NDOTL_MORE_LIGHTS];   // With the falloff in a
#endif

vec4 ndotl_light_vector[NDOTL_LIGHTS], ndotl_light_color[NDOTL_LIGHTS];

void ndotl_gather_lights() {
    ndotl_light_vector[0] = vec4(u_light, 1.0);
    ndotl_light_color[0] = vec4(u_lightColor * u_lightIntensity, u_lightFalloff);
#if NDOTL_MORE_LIGHTS > 0
    for (int i = 0; i < NDOTL_MORE_LIGHTS; i++) {
        ndotl_light_vector[i + 1] = u_moreLightVectors[i];
        ndotl_light_color[i + 1] = u_moreLightColors[i];
    }
#endif
}
