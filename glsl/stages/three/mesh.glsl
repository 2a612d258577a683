// The geometry and the object's place, under the names that three.js gives them.
#define ndotl_a_position position
#define ndotl_a_normal normal
#define ndotl_a_uv ndotl_upright(uv)
#define ndotl_a_color ndotl_vertex_tint()
#define ndotl_model ndotl_object_to_world()
#define ndotl_model_to_clip projectionMatrix * ndotl_object_to_view()

vec2 ndotl_upright(vec2 place) {
#ifdef FLIP_V  // glTF counts V from the top of an image
    place.y = 1.0 - place.y;
#endif
    return place;
}

#ifdef NDOTL_TURNS_MAPS
#ifndef USE_UV1
in vec2 uv1;
#endif
#define ndotl_a_texcoord1 ndotl_upright(uv1)
#endif

#ifdef NDOTL_TANGENTS
#ifndef USE_TANGENT
in vec4 tangent;
#endif

// A geometry with no tangents gets those of a shape that is turned about Y, and a w of 0.
vec4 ndotl_any_tangent() {
    return tangent.xyz != vec3(0.0) ? tangent : vec4(normal.z + 1e-6, 0.0, -normal.x, 0.0);
}
#define ndotl_a_tangent ndotl_any_tangent()
#endif

#ifndef NDOTL_ENCODED
#include "../srgb.glsl"
#endif

vec4 ndotl_vertex_tint() {
    vec4 tint = vec4(1.0);
#if defined(USE_COLOR_ALPHA)
    tint = color;
#elif defined(USE_COLOR)
    tint.rgb = color;
#endif
#ifdef USE_INSTANCING_COLOR
    tint.rgb *= instanceColor;
#endif
#ifndef NDOTL_ENCODED
    // The colours of three.js are linear, and this model shades in gamma space.
    tint.rgb = ndotl_encode_srgb(tint.rgb);
#endif
    return tint;
}

mat4 ndotl_instance() {
#ifdef USE_INSTANCING
    return instanceMatrix;
#else
    return mat4(1.0);
#endif
}

mat4 ndotl_object_to_world() {
    return modelMatrix * ndotl_instance();
}

mat4 ndotl_object_to_view() {
    return modelViewMatrix * ndotl_instance();
}
