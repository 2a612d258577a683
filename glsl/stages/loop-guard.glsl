// llvmpipe ends all of a shader's loops once they have run 65,535 rounds together, and reports nothing.
// From then on each loop runs once, so a loop that should run twice tells whether that has happened.
uniform int ndotl_two;

#if defined(NDOTL_CUT_FLAG) && defined(NDOTL_FRAGMENT)
in float ndotl_cut_earlier;
#elif defined(NDOTL_CUT_FLAG)
out float ndotl_cut_earlier;
#endif

bool ndotl_loops_were_cut() {
    int rounds = 0;
    while (rounds < ndotl_two) rounds++;
#if defined(NDOTL_CUT_FLAG) && defined(NDOTL_FRAGMENT)
    if (ndotl_cut_earlier != 0.0) return true;
#endif
    return rounds < ndotl_two;
}
