// A Unity shader. Save this file, and the picture follows.
Shader "Custom/Starter" {
    // Each property gets a control in the panel.
    Properties {
        _MainTex ("Texture", 2D) = "white" {}
        _Diffuse ("Diffuse", Color) = (0.6, 0.6, 0.6, 1)
        _Specular ("Specular", Color) = (0.4, 0.4, 0.4, 1)
        _Gloss ("Gloss", Range(1, 200)) = 40
    }
    SubShader {
        CGINCLUDE
        #include "Lighting.cginc"
        #include "AutoLight.cginc"

        sampler2D _MainTex;
        float4 _MainTex_ST;
        fixed4 _Diffuse, _Specular;
        float _Gloss;

        struct v2f {
            float4 pos : SV_POSITION;
            float3 worldPos : TEXCOORD0;
            float3 worldNormal : TEXCOORD1;
            float2 uv : TEXCOORD2;
            SHADOW_COORDS(3)
        };

        v2f vert(appdata_base v) {
            v2f o;
            o.pos = UnityObjectToClipPos(v.vertex);
            o.worldPos = mul(unity_ObjectToWorld, v.vertex).xyz;
            o.worldNormal = UnityObjectToWorldNormal(v.normal);
            o.uv = TRANSFORM_TEX(v.texcoord, _MainTex);
            TRANSFER_SHADOW(o);
            return o;
        }

        // Runs once for each light.
        fixed4 frag(v2f i) : SV_Target {
            float3 n = normalize(i.worldNormal);
            float3 l = normalize(UnityWorldSpaceLightDir(i.worldPos));
            float3 v = normalize(UnityWorldSpaceViewDir(i.worldPos));
            float3 albedo = tex2D(_MainTex, i.uv).rgb;
            float NoL = saturate(dot(n, l));
            float NoH = saturate(dot(n, normalize(l + v)));
            UNITY_LIGHT_ATTENUATION(attenuation, i, i.worldPos);
            float3 color = _LightColor0.rgb * attenuation * NoL * (_Diffuse.rgb * albedo + _Specular.rgb * pow(NoH, _Gloss));
        #ifdef UNITY_PASS_FORWARDBASE
            color += ShadeSH9(float4(n, 1)) * _Diffuse.rgb * albedo;
        #endif
            return fixed4(color, 1);
        }
        ENDCG

        // The ambient light and the first directional light.
        Pass {
            Tags { "LightMode" = "ForwardBase" }
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_fwdbase
            ENDCG
        }

        // Each further light is added.
        Pass {
            Tags { "LightMode" = "ForwardAdd" }
            Blend One One
            ZWrite Off
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_fwdadd_fullshadows
            ENDCG
        }
    }
    Fallback "Diffuse"
}
