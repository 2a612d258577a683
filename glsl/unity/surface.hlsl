// The stages around a surface function. The macros that start with NDOTL_ come from the shader's pragma and structs.
NDOTL_TILINGS
#ifdef NDOTL_CUTOFF
float NDOTL_CUTOFF;
#endif

struct ndotl_Varyings {
    float4 position : SV_POSITION;
    float3 world : WORLD, normal : NORMAL;
#ifdef NDOTL_WRITES_NORMAL
    float4 tangent : TANGENT;
#endif
    NDOTL_INPUT custom : CUSTOM;
};

#ifdef NDOTL_MESH
ndotl_Varyings ndotl_vertex(appdata_full ndotl_mesh, NDOTL_MESH ndotl_own) {
    ndotl_Varyings ndotl_out;
    NDOTL_MOVE_VERTEX
#else
ndotl_Varyings ndotl_vertex(appdata_full ndotl_mesh) {
    ndotl_Varyings ndotl_out;
#endif
    ndotl_out.world = mul(unity_ObjectToWorld, float4(ndotl_mesh.vertex.xyz, 1));
    ndotl_out.position = UnityWorldToClipPos(ndotl_out.world);
    ndotl_out.normal = UnityObjectToWorldNormal(ndotl_mesh.normal);
#ifdef NDOTL_WRITES_NORMAL
    ndotl_out.tangent = float4(UnityObjectToWorldDir(ndotl_mesh.tangent), ndotl_mesh.tangent.w * unity_WorldTransformParams.w);
#endif
#define NDOTL_SET(member, value) ndotl_out.custom.member = value;
    NDOTL_FILL_VERTEX
    return ndotl_out;
}

float4 ndotl_fragment(ndotl_Varyings ndotl_in, float ndotl_facing : VFACE) : SV_Target {
    float3 ndotl_worldPos = ndotl_in.world, ndotl_worldNormal = normalize(ndotl_in.normal);
    ndotl_view_direction = normalize(UnityWorldSpaceViewDir(ndotl_worldPos));
    float3 ndotl_worldRefl = reflect(-ndotl_view_direction, ndotl_worldNormal);
    NDOTL_OUTPUT ndotl_output;
#ifdef NDOTL_WRITES_NORMAL
    float3 ndotl_bitangent = cross(ndotl_in.normal, ndotl_in.tangent.xyz) * (ndotl_in.tangent.w < 0 ? -1 : 1);
    ndotl_to_world = transpose(float3x3(ndotl_in.tangent.xyz, ndotl_bitangent, ndotl_in.normal));
    ndotl_output.Normal = float3(0, 0, 1);
#elif defined(NDOTL_HAS_Normal)
    ndotl_output.Normal = ndotl_worldNormal;
#endif
#ifdef NDOTL_HAS_Occlusion
    ndotl_output.Occlusion = 1;
#endif
    float3 ndotl_viewDir = mul(ndotl_view_direction, ndotl_to_world);
    NDOTL_INPUT ndotl_input = ndotl_in.custom;
#define NDOTL_SET(member, value) ndotl_input.member = value;
    NDOTL_FILL_FRAGMENT
    NDOTL_SURFACE(ndotl_input, ndotl_output);
#ifdef NDOTL_CUTOFF
    clip(ndotl_output.Alpha - NDOTL_CUTOFF);
#endif
#ifdef NDOTL_WRITES_NORMAL
    ndotl_output.Normal = ndotl_unit(mul(ndotl_to_world, ndotl_output.Normal));
#endif

    UnityGIInput ndotl_data;
    ndotl_data.light.color = ndotl_feeds_LightColor0;
    ndotl_data.light.dir = normalize(UnityWorldSpaceLightDir(ndotl_worldPos));
    ndotl_data.worldPos = ndotl_worldPos;
    ndotl_data.worldViewDir = ndotl_view_direction;
#ifdef NDOTL_noshadow
    ndotl_data.atten = ndotl_falloff(ndotl_forward_light, ndotl_worldPos);
#else
    ndotl_data.atten = ndotl_attenuation(ndotl_worldPos);
#endif
    UnityGI ndotl_gi = UnityGlobalIllumination(ndotl_data, 1, ndotl_output.Normal);
#if defined(NDOTL_GI) && !defined(UNITY_PASS_FORWARDADD)
    ndotl_gi.light = ndotl_data.light;
    NDOTL_GI(ndotl_output, ndotl_data, ndotl_gi);
#endif
    float4 ndotl_lit = NDOTL_LIGHTING;
#ifndef NDOTL_TAKES_GI
    ndotl_lit.rgb += ndotl_output.Albedo * ndotl_gi.indirect.diffuse;
#endif
#if defined(NDOTL_HAS_Emission) && !defined(UNITY_PASS_FORWARDADD)
    ndotl_lit.rgb += ndotl_output.Emission;
#endif
#ifdef NDOTL_FINAL_COLOR
    NDOTL_FINAL_COLOR(ndotl_input, ndotl_output, ndotl_lit);
#endif
#ifdef NDOTL_OPAQUE
    ndotl_lit.a = 1;
#endif
    return ndotl_lit;
}
