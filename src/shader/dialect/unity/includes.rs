//! Finds a program's includes. Those of Unity are ndotl's own texts, in `glsl/unity/`.

use std::path::PathBuf;
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Place, nearest};
use crate::shader::diagnose::error_hints;
use crate::shader::hlsl::Syntax;
use crate::shader::source::file::File;
use crate::shader::source::files::{Files, Found};
use crate::shader::syntax::preprocess::Environment;

/// Each of the library's files, with the names that it stands for.
const BUILT_IN: [(&str, &str); 6] = [
    ("Tessellation.cginc", "Tessellation.cginc"),
    ("variables.hlsl", "HLSLSupport.cginc UnityShaderVariables.cginc UnityShaderUtilities.cginc UnityInstancing.cginc"),
    ("UnityCG.cginc", "UnityCG.cginc UnityUI.cginc"),
    ("AutoLight.cginc", "AutoLight.cginc UnityShadowLibrary.cginc"),
    ("Lighting.cginc", "UnityLightingCommon.cginc"),
    (
        "UnityPBSLighting.cginc",
        "Lighting.cginc UnityPBSLighting.cginc UnityStandardBRDF.cginc UnityStandardUtils.cginc UnityStandardConfig.cginc \
         UnityGlobalIllumination.cginc UnityImageBasedLighting.cginc UnityDeprecated.cginc",
    ),
];

/// The files of the render pipelines' packages, by their names without `.hlsl`.
const PACKAGES: [(&str, &str); 7] = [
    ("urp-camera.hlsl", "DeclareDepthTexture DeclareOpaqueTexture DeclareNormalsTexture"),
    (
        "urp-core.hlsl",
        "Core Common CommonMaterial Input UnityInput SpaceTransforms ShaderVariablesFunctions Color Packing Macros \
         UnityInstancing Texture TextureStack ParallaxMapping BSDF CommonLighting ShaderGraphFunctions ShaderPass \
         DOTS RenderingLayers FoveatedRendering FoveatedRenderingKeywords ProbeVolumeVariants Fog LODCrossFade DBuffer \
         DebugMipmapStreamingMacros",
    ),
    ("urp-shadows.hlsl", "Shadows"),
    (
        "urp-lighting.hlsl",
        "Lighting RealtimeLights GlobalIllumination BRDF SurfaceData EntityLighting ImageBasedLighting AmbientOcclusion",
    ),
    ("urp-surface-input.hlsl", "SurfaceInput"),
    ("urp-lit-input.hlsl", "LitInput SimpleLitInput UnlitInput"),
    ("urp-lit-pass.hlsl", "LitForwardPass"),
];

/// An include that starts at `Assets/` is sought this many folders up.
const MOST_PARENTS: usize = 12;

pub struct Includes<'a> {
    pub files: &'a mut dyn Files,
    pub folders: &'a [PathBuf],
}

fn built_in(name: &str) -> Option<&'static str> {
    let (rows, name) = match name.strip_prefix("Packages/com.unity.render-pipelines.") {
        Some(rest) if rest.starts_with("high-definition") => return None,
        Some(rest) => (&PACKAGES[..], rest.rsplit('/').next()?.strip_suffix(".hlsl")?),
        None => (&BUILT_IN[..], name),
    };
    rows.iter().find(|(_, names)| names.split(' ').any(|own| own.eq_ignore_ascii_case(name))).map(|(file, _)| *file)
}

impl Includes<'_> {
    pub fn library(&mut self, name: &str) -> Found {
        self.files.include(&File::in_library("unity/library"), name, &[])
    }

    /// A file of the library that is always built in.
    pub fn require(&mut self, name: &str) -> Result<Arc<File>, Diagnostic> {
        self.library(name)
            .and_then(|file| file.ok_or(format!("the library has no unity/{name}")))
            .map_err(Diagnostic::error)
    }
}

impl Environment for Includes<'_> {
    fn include(&mut self, from: &File, name: &str) -> Found {
        if crate::files::is_remote(name.as_bytes()) {
            return Err(format!("an include may not name a network path, as `{name}` does"));
        } else if Syntax::is_library_file(from) {
            return self.library(name);
        }
        let name = name.replace('\\', "/");
        let parents = if name.starts_with("Assets/") { MOST_PARENTS } else { 0 };
        for path in (0..=parents)
            .map(|count| "../".repeat(count) + &name)
            .filter(|path| !path.starts_with("Packages/com.unity."))
        {
            if let Some(file) = self.files.include(from, &path, self.folders)? {
                return Ok(Some(file));
            }
        }
        built_in(&name).map_or(Ok(None), |file| self.library(file))
    }

    fn explain_missing(&self, name: &str, error: Diagnostic) -> Diagnostic {
        error.help(match nearest(name, BUILT_IN.iter().flat_map(|(_, names)| names.split(' '))) {
            _ if name.starts_with("Packages/") => {
                "of the packages, ndotl has URP's Core.hlsl, Lighting.hlsl, LitInput.hlsl and their parts".into()
            }
            Some(near) if name.len().abs_diff(near.len()) < 2 => format!("did you mean `{near}`?"),
            _ => "ndotl has UnityCG, Lighting, AutoLight and UnityPBSLighting.cginc; your own lie beside the shader"
                .into(),
        })
    }

    fn explain_stray(&self, stray: char, place: Place) -> Diagnostic {
        error_hints::stray_character(stray, place)
    }

    fn allows_redefinition(&self) -> bool {
        true
    }
}
