//! The parts of a mesh's materials that are compiled into a program. One that no material or model needs costs nothing.

use crate::mesh::{Channel, Channels};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MaterialFeatures {
    /// The members of `Surface` that are filled in, beyond the albedo and the normal.
    pub members: Channels,
    /// Those of them that some material has a map for.
    pub maps: Channels,
    /// Whether some pixels are not drawn, and let light through.
    pub has_cutouts: bool,
    pub blends: bool,
    /// Whether the blended materials are lit apart from the others, into a layer of the surfaces' buffer.
    pub has_veil: bool,
    /// Whether some faces are seen, by the camera and by lights, only from the front.
    pub culls_back_faces: bool,
    pub reverses_back_faces: bool,
    pub has_unlit: bool,
    /// Whether some map is rotated, or lies on the second UVs.
    pub turns_maps: bool,
}

/// For each channel, the macros that say that its member is filled in, and that it has a map.
const MACROS: [(Channel, &str, &str); 6] = [
    (Channel::Roughness, "ROUGHNESS", "ROUGHNESS_MAP"),
    (Channel::Metallic, "METALLIC", "METALLIC_MAP"),
    (Channel::Occlusion, "OCCLUSION", "OCCLUSION_MAP"),
    (Channel::Alpha, "ALPHA", "ALPHA_MAP"),
    (Channel::Specular, "SPECULAR", "SPECULAR_MAP"),
    (Channel::Emission, "EMISSION", "EMISSION_MAP"),
];

impl MaterialFeatures {
    pub const NONE: Self = Self {
        members: Channels::NONE,
        maps: Channels::NONE,
        has_cutouts: false,
        blends: false,
        has_veil: false,
        culls_back_faces: false,
        reverses_back_faces: false,
        has_unlit: false,
        turns_maps: false,
    };

    /// Those of the buffer that `light/surfaces.glsl` describes.
    pub fn surface_layers(self) -> u32 {
        let of_members = match self.members {
            members if members.has(Channel::Specular) => 3,
            members if members.has(Channel::Emission) => 2,
            members => u32::from(members != Channels::NONE),
        };
        5 + u32::from(self.has_veil) + of_members
    }

    /// How often the model runs for each corner that is lit, as `corner-table.glsl` has it.
    pub fn corner_runs(self, is_textured: bool) -> u32 {
        let count = |channel| u32::from(self.members.has(channel) && self.maps.has(channel));
        let row = (1 + u32::from(is_textured)) * (1 + count(Channel::Metallic)) + count(Channel::Specular);
        let singles = [Channel::Emission, Channel::Occlusion, Channel::Alpha].map(count);
        row * (1 + 2 * count(Channel::Roughness)) + singles.iter().sum::<u32>()
    }

    /// The stage files' macros, without their `NDOTL_`.
    pub(super) fn defines(self) -> impl Iterator<Item = &'static str> {
        let of_channels = MACROS
            .into_iter()
            .flat_map(move |(own, member, map)| [(member, self.members.has(own)), (map, self.maps.has(own))]);
        let flags = [
            ("MEMBERS", self.members != Channels::NONE),
            ("MEMBER_MAPS", self.members.iter().any(|own| self.maps.has(own))),
            ("PASSES_ALPHA", self.has_cutouts || self.members.has(Channel::Alpha)),
            ("CUTOUTS", self.has_cutouts),
            ("BLENDS", self.blends),
            ("VEIL", self.has_veil),
            ("CULLS_BACK", self.culls_back_faces),
            ("REVERSES_BACK", self.reverses_back_faces),
            ("UNLIT", self.has_unlit),
            ("TURNS_MAPS", self.turns_maps),
        ];
        of_channels.chain(flags).filter_map(|(name, is_on)| is_on.then_some(name))
    }
}
