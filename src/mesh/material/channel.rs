//! The properties of a material, each of which has a factor and may have a map.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Channel {
    Albedo,
    Normal,
    Roughness,
    Metallic,
    Occlusion,
    Alpha,
    Specular,
    Emission,
}

impl Channel {
    pub const ALL: [Self; 8] = [
        Self::Albedo,
        Self::Normal,
        Self::Roughness,
        Self::Metallic,
        Self::Occlusion,
        Self::Alpha,
        Self::Specular,
        Self::Emission,
    ];

    /// Those of `Surface`'s members, and of `--texture`.
    pub const NAMES: [&str; 8] =
        ["albedo", "normal", "roughness", "metallic", "occlusion", "alpha", "specular", "emission"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|channel| channel.name() == name)
    }

    /// Whether it holds colours, which depend on the colour space.
    pub fn is_color(self) -> bool {
        matches!(self, Self::Albedo | Self::Specular | Self::Emission)
    }
}

/// A set of channels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Channels(u8);

impl Channels {
    pub const NONE: Self = Self(0);

    pub fn has(self, channel: Channel) -> bool {
        self.0 & 1 << channel as u8 != 0
    }

    pub fn iter(self) -> impl Iterator<Item = Channel> {
        Channel::ALL.into_iter().filter(move |&channel| self.has(channel))
    }
}

impl FromIterator<Channel> for Channels {
    fn from_iter<I: IntoIterator<Item = Channel>>(channels: I) -> Self {
        Self(channels.into_iter().fold(0, |bits, channel| bits | 1 << channel as u8))
    }
}
