// The stages of a pass that has no program. The macros that start with NDOTL_ come from its commands.
NDOTL_DECLARATIONS

struct ndotl_Varyings {
    float4 position : SV_POSITION, color : COLOR0;
    float3 highlight : COLOR1;
    float2 uv : TEXCOORD0;
    float3 reflected : TEXCOORD1;
};

// Lights and the ambient colour count half, which is why these passes end in `combine ... DOUBLE`.
ndotl_Varyings ndotl_vertex(appdata_full ndotl_mesh) {
    float3 ndotl_at = mul(unity_ObjectToWorld, ndotl_mesh.vertex), ndotl_n = UnityObjectToWorldNormal(ndotl_mesh.normal);
    float3 ndotl_v = normalize(UnityWorldSpaceViewDir(ndotl_at)), ndotl_shine;
    ndotl_Varyings ndotl_out = {
        UnityObjectToClipPos(ndotl_mesh.vertex), saturate(NDOTL_color), ndotl_shine, ndotl_mesh.texcoord.xy, reflect(-ndotl_v, ndotl_n)
    };
#if NDOTL_Lighting
    float3 ndotl_matte = (NDOTL_emission).rgb + (NDOTL_ambient).rgb * glstate_lightmodel_ambient.rgb;
    for (int ndotl_i = 0; ndotl_i < ndotl_forward_count; ndotl_i++) {
        float3 ndotl_l = ndotl_way_to_light(ndotl_i, ndotl_at), ndotl_arriving = 0.5 * ndotl_light_at(ndotl_i, ndotl_at);
        float4 ndotl_terms = lit(dot(ndotl_n, ndotl_l), dot(ndotl_n, ndotl_unit(ndotl_l + ndotl_v)), 128 * (NDOTL_shininess).x);
        ndotl_matte += ndotl_arriving * ndotl_terms.y * (NDOTL_diffuse).rgb;
        ndotl_shine += ndotl_arriving * ndotl_terms.z * (NDOTL_specular).rgb;
    }
    ndotl_out.color = saturate(float4(ndotl_matte, (NDOTL_diffuse).a));
    ndotl_out.highlight = saturate(ndotl_shine) * NDOTL_SeparateSpecular;
#endif
    return ndotl_out;
}

float4 ndotl_fragment(ndotl_Varyings ndotl_in) : SV_Target {
    float2 ndotl_uv = ndotl_in.uv;
    float4 ndotl_primary = ndotl_in.color, ndotl_previous = ndotl_primary, ndotl_constant, ndotl_texture;
    NDOTL_TEXTURE_STAGES
    // A highlight comes after the textures, which would otherwise tint it.
    ndotl_previous.rgb += ndotl_in.highlight;
#ifdef NDOTL_KEEPS
    if (!NDOTL_KEEPS(ndotl_previous.a)) discard;
#endif
    return ndotl_previous;
}
