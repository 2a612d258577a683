// Lambert per vertex: a matte surface, equally bright from every side.
Shader "ndotl/Lambert per vertex" {
    Properties {
        _Diffuse ("Diffuse", Color) = (0.6, 0.6, 0.6, 1)
    }
    SubShader {
        Pass {
            Tags { "LightMode" = "ForwardBase" }

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "Lighting.cginc"

            fixed4 _Diffuse;

            struct v2f {
                float4 pos : SV_POSITION;
                float3 color : COLOR;
            };

            // In world space. n is the unit normal.
            float3 lighting(float3 position, float3 n) {
                float3 l = normalize(UnityWorldSpaceLightDir(position));
                float3 reflected = _Diffuse.rgb * max(dot(n, l), 0.0);
                return UNITY_LIGHTMODEL_AMBIENT.rgb + _LightColor0.rgb * reflected;
            }

            v2f vert(appdata_base v) {
                v2f o;
                o.pos = UnityObjectToClipPos(v.vertex);
                o.color = lighting(mul(unity_ObjectToWorld, v.vertex).xyz, UnityObjectToWorldNormal(v.normal));
                return o;
            }

            fixed4 frag(v2f i) : SV_Target {
                return fixed4(i.color, 1);
            }
            ENDCG
        }
    }
}
