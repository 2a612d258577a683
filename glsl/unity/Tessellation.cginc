// ndotl does not tessellate, and warns of a shader that asks for it. These let such a shader be drawn on the mesh as it is.
float4 UnityDistanceBasedTess(float4 a, float4 b, float4 c, float near, float far, float factor) { return 1; }
float4 UnityEdgeLengthBasedTess(float4 a, float4 b, float4 c, float edge) { return 1; }
float4 UnityEdgeLengthBasedTessCull(float4 a, float4 b, float4 c, float edge, float margin) { return 1; }
