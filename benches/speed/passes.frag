// A blur of the scene in two buffers, over a trail. The bottom left corner's green counts the frames.
uniform sampler2D u_scene;
uniform sampler2D u_buffer0;
uniform sampler2D u_buffer1;
uniform sampler2D u_doubleBuffer0;
uniform vec2 u_resolution;

varying vec3 v_normal;

vec4 blur(sampler2D image, vec2 at, vec2 by) {
    return 0.25 * texture2D(image, at - by) + 0.5 * texture2D(image, at) + 0.25 * texture2D(image, at + by);
}

void main() {
    vec2 at = gl_FragCoord.xy / u_resolution;
#if defined(BUFFER_0)
    gl_FragColor = blur(u_scene, at, vec2(0.01, 0.0));
#elif defined(BUFFER_1)
    gl_FragColor = blur(u_buffer0, at, vec2(0.0, 0.01));
#elif defined(DOUBLE_BUFFER_0)
    vec4 last = texture2D(u_doubleBuffer0, at);
    gl_FragColor = vec4(max(0.9 * last.rgb, texture2D(u_buffer1, at).rgb), mod(last.a + 1.0, 256.0));
#elif defined(POSTPROCESSING)
    vec4 trail = texture2D(u_doubleBuffer0, at);
    gl_FragColor = vec4(max(at.x, at.y) < 0.1 ? vec3(0.0, trail.a / 255.0, 0.0) : trail.rgb, 1.0);
#else
    gl_FragColor = vec4(0.5 + 0.5 * normalize(v_normal), 1.0);
#endif
}
