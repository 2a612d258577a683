// Phong per fragment: a highlight where the mirrored light meets the eye.
Shader "ndotl/Phong per fragment" {
    Properties {
        _Diffuse ("Diffuse", Color) = (0.6, 0.6, 0.6, 1)
        _Specular ("Specular", Color) = (0.4, 0.4, 0.4, 1)
        _Gloss ("Gloss", Range(10, 200)) = 20
    }
    SubShader {
        Pass {
            Tags { "LightMode" = "ForwardBase" }

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "Lighting.cginc"

            fixed4 _Diffuse;
            fixed4 _Specular;
            float _Gloss;

            struct v2f {
                float4 pos : SV_POSITION;
                float3 position : TEXCOORD0;
                float3 normal : TEXCOORD1;
            };

            // In world space. n is the unit normal.
            float3 lighting(float3 position, float3 n) {
                float3 l = normalize(UnityWorldSpaceLightDir(position));
                float3 v = normalize(UnityWorldSpaceViewDir(position));
                float3 reflected = _Diffuse.rgb * (0.5 * dot(n, l) + 0.5);
                reflected += _Specular.rgb * pow(saturate(dot(reflect(-l, n), v)), _Gloss);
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
