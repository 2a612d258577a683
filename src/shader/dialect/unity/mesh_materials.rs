//! Which properties take their values from the mesh's materials, by the names that Unity's own shaders give them.

use crate::mesh::Channel;
use crate::shader::interface::material::MaterialUniform;
use crate::shader::interface::parameters::Parameter;

const MAPS: [(Channel, &str); 7] = [
    (Channel::Albedo, "_MainTex _BaseMap _BaseColorMap _AlbedoMap _AlbedoTex"),
    (Channel::Normal, "_BumpMap _NormalMap _NormalTex _BumpTex"),
    (Channel::Roughness, "_RoughnessMap _RoughnessTex"),
    (Channel::Metallic, "_MetallicMap _MetallicTex"),
    (Channel::Occlusion, "_OcclusionMap _OcclusionTex _AOMap _AOTex"),
    (Channel::Specular, "_SpecGlossMap _SpecularMap _SpecularTex"),
    (Channel::Emission, "_EmissionMap _EmissionTex _EmissiveMap"),
];

/// The map that a texture property reads.
pub fn map(name: &str) -> Option<Channel> {
    MAPS.iter().find(|(_, names)| names.split(' ').any(|own| own == name)).map(|(channel, _)| *channel)
}

/// The factor that a property holds. `is_physical` says whether the shader has a `_Metallic`: in any other,
/// `_Smoothness` may be the width of an edge.
pub fn factor(parameter: &Parameter, is_physical: bool) -> Option<MaterialUniform> {
    let is_share = is_physical && parameter.default.len() == 1 && parameter.range.is_none_or(|own| own.high <= 1.0);
    // A tint of another colour than white is the lesson's own choice.
    let is_white = parameter.is_color && parameter.default.starts_with(&[1.0; 3]);
    Some(match parameter.name.as_str() {
        "_Color" | "_BaseColor" | "_Tint" | "_Diffuse" if is_white => MaterialUniform::Tint(Channel::Albedo),
        "_EmissionColor" | "_Emission" if parameter.is_color => MaterialUniform::Tint(Channel::Emission),
        "_Metallic" if is_share => MaterialUniform::Factor(Channel::Metallic),
        "_Roughness" if is_share => MaterialUniform::Factor(Channel::Roughness),
        "_Glossiness" | "_Smoothness" if is_share => MaterialUniform::Smoothness,
        _ => return None,
    })
}
