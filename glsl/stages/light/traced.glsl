// One step's estimate of all the light on a surface: ambient, lights, suns and sky, with shadows.
#include "lights.glsl"
#ifdef NDOTL_ENVIRONMENT
#include "sky.glsl"
#else
struct ndotl_Sky {
    vec3 unshadowed, reached, sought;
};
#endif

struct ndotl_Estimate {
    ndotl_Lights lights;
    ndotl_Sky sky;
};

// Without `is_wanted`, no loop runs. A software renderer runs both arms of an `if`, so this is how a pixel is skipped.
ndotl_Estimate ndotl_estimate(Surface s, bool is_wanted) {
    ndotl_seed();
    if (ndotl_lift.xyz == vec3(0.0)) ndotl_lift.xyz = s.normal;
#if (defined(NDOTL_ENVIRONMENT) || defined(NDOTL_SOFT_LIGHTS)) && !defined(NDOTL_FLOOR)
    ndotl_Lobe lobe = ndotl_fit_lobe(s, is_wanted);
#else
    ndotl_Lobe lobe = ndotl_Lobe(mat3(1.0), s.view, vec2(2.0), vec3(0.0));
#endif
#ifdef NDOTL_ENVIRONMENT
    ndotl_Sky sky = ndotl_integrate_sky(s, lobe, is_wanted);
#else
    ndotl_Sky sky = ndotl_Sky(vec3(0.0), vec3(0.0), vec3(0.0));
#endif
    vec3 ambient = shade_ambient(s, ndotl_ambient);
    ndotl_Lights lights = ndotl_Lights(ambient, vec3(0.0), 0.0, ndotl_luminance(ambient));
    // The first light comes last, so that its values are the ones that watch() keeps.
    for (int i = is_wanted ? ndotl_source_count - 1 : -1; i >= 0; i--) ndotl_add_light(s, lobe, i, lights);
    return ndotl_Estimate(lights, sky);
}

// The estimate as it is, for a stage whose result is not filtered.
vec3 ndotl_lit(Surface s, bool is_wanted) {
    ndotl_Estimate estimate = ndotl_estimate(s, is_wanted);
    ndotl_Sky sky = estimate.sky;
    return estimate.lights.all + sky.unshadowed * (sky.reached + 1e-20) / (sky.sought + 1e-20);
}

vec3 ndotl_lit(Surface s) {
    return ndotl_lit(s, true);
}
