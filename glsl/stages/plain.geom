// Stands before a user's geometry shader, whose EmitVertex has become ndotl_emit.
#include "common.glsl"

void ndotl_emit();
