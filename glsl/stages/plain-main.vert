// Follows a user's vertex shader, whose main has become ndotl_main.
void main() {
    // Outputs start at 0, so that every driver shows the same where one is not written.
    ndotl_zero_outputs();
#ifdef NDOTL_LEGACY
    ndotl_FrontColor = vec4(0.0);
    ndotl_TexCoord = vec4[4](vec4(0.0), vec4(0.0), vec4(0.0), vec4(0.0));
#endif
    ndotl_main();
#ifdef NDOTL_CUT_FLAG
    ndotl_cut_earlier = float(ndotl_loops_were_cut());
#endif
    gl_Position = ndotl_place(gl_Position);
}
