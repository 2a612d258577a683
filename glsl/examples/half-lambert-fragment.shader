// Half-Lambert per fragment: Lambert with the light wrapped round to the far side.
Shader "ndotl/Half-Lambert per fragment" {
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
                float3 position : TEXCOORD0;
                float3 normal : TEXCOORD1;
            };

            // In world space. n is the unit normal.
            float3 lighting(float3 position, float3 n) {
                float3 l = normalize(UnityWorldSpaceLightDir(position));
                float3 reflected = _Diffuse.rgb * (0.5 * dot(n, l) + 0.5);
                return UNITY_LIGHTMODEL_AMBIENT.rgb + _LightColor0.rgb * reflected;
            }

            v2f vert(appdata_base v) {
                v2f o;
                o.pos = UnityObjectToClipPos(v.vertex);
                o.position = mul(unity_ObjectToWorld, v.vertex).xyz;
                o.normal = UnityObjectToWorldNormal(v.normal);
                return o;
            }

            fixed4 frag(v2f i) : SV_Target {
                return fixed4(lighting(i.position, normalize(i.normal)), 1);
            }
            ENDCG
        }
    }
}
