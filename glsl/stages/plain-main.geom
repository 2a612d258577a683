// Follows a user's geometry shader, whose main has become ndotl_main.
void ndotl_emit() {
    // A shader may emit one position twice, so it is put back afterwards.
    vec4 ndotl_unplaced = gl_Position;
    gl_Position = ndotl_place(gl_Position);
    EmitVertex();
    gl_Position = ndotl_unplaced;
}

void main() {
    ndotl_main();
}
