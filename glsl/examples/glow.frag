// Several passes in one file: a background, a lit mesh, its bright parts blurred in two buffers, and their sum.
uniform sampler2D u_scene;
uniform sampler2D u_buffer0;  // 0.25
uniform sampler2D u_buffer1;  // 0.25
uniform vec2 u_resolution;
uniform vec3 u_light, u_camera;

uniform float threshold = 0.6;  // range(0, 1)
uniform float glow = 3.0;       // range(0, 10)

varying vec4 v_position;
varying vec3 v_normal;

vec3 blur(sampler2D image, vec2 at, vec2 along, float least) {
    vec4 sum = vec4(0.0);
    for (float i = -12.0; i <= 12.0; i++) {
        vec3 color = texture2D(image, clamp(at + i * along / u_resolution, 0.01, 0.99)).rgb;
        sum += vec4(max(color - least, 0.0), 1.0) * exp(-i * i / 40.0);
    }
    return sum.rgb / sum.a;
}

void main() {
    vec2 at = gl_FragCoord.xy / u_resolution;
#if defined(BACKGROUND)
    vec3 color = mix(vec3(0.02, 0.02, 0.05), vec3(0.1, 0.12, 0.2), at.y);
#elif defined(BUFFER_0)
    vec3 color = blur(u_scene, at, vec2(1.0, 0.0), threshold);
#elif defined(BUFFER_1)
    vec3 color = blur(u_buffer0, at, vec2(0.0, 1.0), 0.0);
#elif defined(POSTPROCESSING)
    vec3 color = texture2D(u_scene, at).rgb + glow * texture2D(u_buffer1, at).rgb;
#else
    vec3 n = normalize(v_normal), l = normalize(u_light - v_position.xyz), v = normalize(u_camera - v_position.xyz);
    float highlight = pow(max(dot(n, normalize(l + v)), 0.0), 30.0);
    vec3 color = vec3(0.55, 0.2, 0.1) * (0.15 + max(dot(n, l), 0.0)) + highlight;
#endif
    gl_FragColor = vec4(color, 1.0);
}
