Shader "Marker" {
    SubShader {
        Pass {
            Tags { "LightMode" = "ForwardBase" }
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "Lighting.cginc"

            struct v2f {
                float4 pos : SV_POSITION;
                float3 position : TEXCOORD0, normal : TEXCOORD1;
            };

            v2f vert(appdata_base v) {
                v2f o;
                o.pos = UnityObjectToClipPos(v.vertex);
                o.position = mul(unity_ObjectToWorld, v.vertex);
                o.normal = UnityObjectToWorldNormal(v.normal);
                return o;
            }

            fixed4 frag(v2f i) : SV_Target {
                float3 n = normalize(i.normal), l = _WorldSpaceLightPos0.xyz;
                float3 h = normalize(l + normalize(UnityWorldSpaceViewDir(i.position)));
                float lit = 0.7 * max(dot(n, l), 0.0) + pow(max(dot(n, h), 0.0), 20.0 + NONCE);
                return fixed4(lit, MARK / 255.0, 1.0 - MARK / 255.0, 1.0);
            }
            ENDCG
        }
    }
}
