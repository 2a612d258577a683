// The program of a pass that has none, and writes only depth.
float4 vert(float4 vertex : POSITION) : SV_POSITION { return UnityObjectToClipPos(vertex); }
float4 frag() : SV_Target { return 0; }
