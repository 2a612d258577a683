//! Short ways to write a Unity shader, and to read its colour.

use crate::support::*;

/// A sphere seen along -Z, so that the middle pixel has the normal +Z.
pub const SPHERE: &str = "sphere --set mesh.detail=96 --set camera.position=0,0,4 --size 65x65 --no-labels";

pub fn shader(properties: &str, passes: &str) -> String {
    format!("Shader \"Test\" {{\nProperties {{ {properties} }}\nSubShader {{\n{passes}\n}}\n}}\n")
}

/// A pass whose `frag` has this body, and gets `i.world`, `i.normal`, `i.tangent` and `i.uv`.
pub fn pass(state: &str, globals: &str, body: &str) -> String {
    format!(
        "Pass {{ {state}\nCGPROGRAM\n#pragma vertex vert\n#pragma fragment frag\n#include \"Lighting.cginc\"
        #include \"AutoLight.cginc\"\n{globals}
        struct v2f {{ float4 pos : SV_POSITION; float3 world : TEXCOORD0, normal : NORMAL; float4 tangent : TANGENT; float2 uv : TEXCOORD1; }};
        v2f vert(appdata_tan v) {{
            v2f o = {{ mul(UNITY_MATRIX_MVP, v.vertex), mul(_Object2World, v.vertex).xyz, UnityObjectToWorldNormal(v.normal),
                UnityObjectToWorldDir(v.tangent), v.tangent.w * unity_WorldTransformParams.w, v.texcoord.xy }};
            return o;
        }}
        fixed4 frag(v2f i) : SV_Target {{ {body} }}\nENDCG\n}}\n"
    )
}

pub fn surface(options: &str, globals: &str, body: &str) -> String {
    let output = if options.starts_with("Standard") { options.split(' ').next().unwrap() } else { "" };
    let properties =
        "_SpecColor (\"\", Color) = (1, 1, 1, 1) _MainTex (\"\", 2D) = \"white\" {} _BumpMap (\"\", 2D) = \"bump\" {}";
    let program = format!(
        "CGPROGRAM\n#pragma surface surf {options}\nsampler2D _MainTex, _BumpMap;
        struct Input {{ float2 uv_MainTex, uv_BumpMap; float3 viewDir; }};\n{globals}
        void surf(Input IN, inout SurfaceOutput{output} o) {{ {body} }}\nENDCG"
    );
    shader(properties, &program)
}

/// The middle pixel of this shader on [`SPHERE`].
#[track_caller]
pub fn middle(text: &str, options: &str) -> [u8; 3] {
    centre(&Folder::new().write("my.shader", text).render(&format!("my.shader {SPHERE} {options}")))
}
