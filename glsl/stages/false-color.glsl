// Shows a watched value in place of the colour.
uniform vec2 ndotl_watch_range;
uniform sampler2D ndotl_color_scale;

// A number goes on the colour scale, and a vector's components become red, green and blue.
vec3 ndotl_false_color() {
    vec3 t = clamp((ndotl_watched[0].xyz - ndotl_watch_range.x) / (ndotl_watch_range.y - ndotl_watch_range.x), 0.0, 1.0);
    int components = int(ndotl_watch_types[0] + 0.5) % 10;
    if (components == 0) return vec3(0.3);
    if (components == 1) return texelFetch(ndotl_color_scale, ivec2(t.x * 255.0 + 0.5, 0), 0).rgb;
    return components == 2 ? vec3(t.xy, 0.0) : t;
}
