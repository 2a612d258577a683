// The vertex stage of a pass that covers its target. Its square is in clip space already.
in vec3 ndotl_a_position;

void main() {
    gl_Position = vec4(ndotl_a_position, 1.0);
}
