// ndotl's stand-in for the Universal Render Pipeline's LitForwardPass.hlsl. The shader supplies the surface.
#include "urp-lighting.hlsl"

struct Attributes {
    float4 positionOS : POSITION, tangentOS : TANGENT;
    float3 normalOS : NORMAL;
    float2 texcoord : TEXCOORD0, staticLightmapUV : TEXCOORD1;
};

struct Varyings {
    float2 uv : TEXCOORD0;
    float3 positionWS : TEXCOORD1, normalWS : TEXCOORD2;
    float4 tangentWS : TEXCOORD3, positionCS : SV_POSITION;
};

void InitializeInputData(Varyings input, float3 normalTS, out InputData data) {
    data.positionWS = input.positionWS;
    data.tangentToWorld = CreateTangentToWorld(input.normalWS, input.tangentWS.xyz, input.tangentWS.w);
    data.normalWS = normalize(mul(normalTS, data.tangentToWorld));
    data.viewDirectionWS = GetWorldSpaceNormalizeViewDir(input.positionWS);
    data.bakedGI = SampleSH(data.normalWS);
}

Varyings LitPassVertex(Attributes input) {
    Varyings output = {
        TRANSFORM_TEX(input.texcoord, _BaseMap), TransformObjectToWorld(input.positionOS), TransformObjectToWorldNormal(input.normalOS),
        TransformObjectToWorldDir(input.tangentOS), input.tangentOS.w, TransformObjectToHClip(input.positionOS)
    };
    return output;
}

float4 LitPassFragment(Varyings input) : SV_Target {
    SurfaceData s;
    InitializeStandardLitSurfaceData(input.uv, s);
    InputData data;
    InitializeInputData(input, s.normalTS, data);
    return UniversalFragmentPBR(data, s);
}
