// What stands before a surface shader's own code.
#include "UnityPBSLighting.cginc"
#include "AutoLight.cginc"

// From the space of the output's Normal to the world: tangent space if the surface function writes it.
static float3x3 ndotl_to_world = float3x3(1, 0, 0, 0, 1, 0, 0, 0, 1);
static float3 ndotl_view_direction;

#define INTERNAL_DATA
#define WorldNormalVector(input, normal) mul(ndotl_to_world, normal)
#define WorldReflectionVector(input, normal) reflect(-ndotl_view_direction, normalize(mul(ndotl_to_world, normal)))

// A shader's own vertex struct may hold shorter vectors than the mesh has.
void ndotl_assign(inout float4 to, float4 from) { to = from; }
void ndotl_assign(inout float4 to, float3 from) { to.xyz = from; }
void ndotl_assign(inout float4 to, float2 from) { to.xy = from; }
void ndotl_assign(inout float3 to, float3 from) { to = from; }
