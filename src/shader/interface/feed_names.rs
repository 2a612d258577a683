//! The names by which `bind.NAME` chooses a feed, and by which `check` and the panel show one.

use super::bindings::{Authority, Bindings, Feed, InputBinding, Start};
use super::builtin::{self, BuiltinUniform};
use super::feed_table::ROWS;
use super::material::MaterialUniform;
use super::quantities::{LightUniform, LightValue, Slot, Space, Transform};
use super::supplied::{ShadowMap, SuppliedUniform, Table};
use super::uniform_types::{CUBE_MAP, SHADOW_MAP, Type};
use crate::diagnostic::{Diagnostic, nearest};
use crate::scene::keys::MOST_LIGHTS;

fn row_name(feed: Feed) -> Option<&'static str> {
    ROWS.iter().find(|row| row.feed == feed).map(|row| row.name)
}

fn transform_name(own: Transform) -> String {
    let plain = |from, to| row_name(Feed::Uniform(BuiltinUniform::Transform(Transform::new(from, to))));
    let name = match (own.from, own.to) {
        _ if own.is_transposed => {
            return format!("transposed_{}", transform_name(Transform { is_transposed: false, ..own }));
        }
        _ if let Some(name) = row_name(Feed::Uniform(BuiltinUniform::Transform(own))) => return name.into(),
        (Space::Object, to) if to > Space::Clip => plain(Space::World, to).map(|name| format!("model_{name}")),
        (Space::View, to) if to > Space::Clip => plain(Space::World, to).map(|name| format!("inverse_view_{name}")),
        (from, to) => {
            plain(from, to).map(str::to_owned).or_else(|| plain(to, from).map(|name| format!("inverse_{name}")))
        }
    };
    let name = name.unwrap_or_else(|| format!("{}_to_{}", own.from.name(), own.to.name()));
    if own.is_for_normals { name + "_for_normals" } else { name }
}

/// A shader's own light goes by the first light's names.
pub fn name(feed: Feed) -> String {
    let in_space = |name: Option<&str>, space: Space| match space {
        Space::World => name.unwrap_or_default().to_owned(),
        _ => format!("{}_in_{}", name.unwrap_or_default(), space.name()),
    };
    let Feed::Uniform(own) = feed else { return row_name(feed).unwrap_or_default().into() };
    match builtin::general_form(own) {
        BuiltinUniform::Transform(own) => transform_name(own),
        BuiltinUniform::Eye(value, space) => {
            in_space(row_name(Feed::Uniform(BuiltinUniform::Eye(value, Space::World))), space)
        }
        BuiltinUniform::Light(LightUniform { value, space, slot, .. }) => {
            let name = in_space(
                row_name(Feed::Uniform(builtin::first_light(value))).or(Some("light_kind")),
                if value.is_spatial() { space } else { Space::World },
            );
            if let Slot::Scene(index @ 1..) = slot {
                name.replacen("light", &format!("light{}", index + 1), 1)
            } else {
                name
            }
        }
        _ => row_name(feed).unwrap_or("built in").into(),
    }
}

/// Every form of a row: in each space, for each light, inverted and transposed.
fn forms(feed: Feed) -> Vec<Feed> {
    let spaces = [Space::World, Space::View, Space::Object];
    let uniforms = match feed {
        Feed::Uniform(BuiltinUniform::Transform(own)) => {
            let starts = if own.to > Space::Clip && own.from == Space::World { &spaces[..] } else { &[own.from] };
            let both = starts.iter().flat_map(|&from| [Transform::new(from, own.to), Transform::new(own.to, from)]);
            let flags = [(false, false), (true, false), (false, true), (true, true)];
            let all = both.flat_map(|own| {
                flags.map(|(is_for_normals, is_transposed)| Transform { is_for_normals, is_transposed, ..own })
            });
            all.map(BuiltinUniform::Transform).collect()
        }
        Feed::Uniform(BuiltinUniform::Eye(value, _)) => spaces.map(|space| BuiltinUniform::Eye(value, space)).into(),
        Feed::Uniform(BuiltinUniform::Light(own)) => {
            let of_light = |index| {
                spaces.map(|space| BuiltinUniform::Light(LightUniform::new(own.value, space, Slot::Scene(index))))
            };
            (0..MOST_LIGHTS as u8).flat_map(of_light).collect()
        }
        _ => Vec::new(),
    };
    [feed].into_iter().chain(uniforms.into_iter().map(Feed::Uniform)).collect()
}

/// The feeds that a menu offers: every row, with points and directions in view space too.
pub fn menu() -> Vec<Feed> {
    let is_usual = |(at, feed): &(usize, Feed)| match feed {
        Feed::Uniform(BuiltinUniform::Transform(own)) => {
            *at == 0
                || !own.is_for_normals && !own.is_transposed && own.from.max(own.to) <= Space::Clip && own.from > own.to
        }
        Feed::Uniform(BuiltinUniform::Eye(_, space)) => *at == 0 || *space == Space::View,
        Feed::Uniform(BuiltinUniform::Light(own)) => {
            *at == 0 || own.value.is_spatial() && own.space == Space::View && own.slot == Slot::Scene(0)
        }
        _ => true,
    };
    let mut feeds: Vec<Feed> = Vec::new();
    for (_, feed) in ROWS.iter().flat_map(|row| forms(row.feed).into_iter().enumerate().filter(is_usual)) {
        feeds.extend((!feeds.contains(&feed)).then_some(feed));
    }
    feeds
}

fn parse(text: &str) -> Result<Feed, Diagnostic> {
    let rows = || ROWS.iter().map(|row| row.feed);
    rows().chain(rows().flat_map(forms)).find(|&feed| name(feed) == text).ok_or_else(|| {
        let error = Diagnostic::error(format!("`{text}` is nothing that ndotl can feed to an input"));
        match nearest(text, ROWS.iter().map(|row| row.name)) {
            Some(near) => error.help(format!("did you mean `{near}`?")),
            None => error.help("`ndotl list` shows what `bind.NAME` takes"),
        }
    })
}

/// Whether a uniform of this type can take the feed.
pub fn fits(feed: Feed, kind: Type) -> bool {
    let Feed::Uniform(own) = feed else { return feed == Feed::Parameter };
    let is_vector =
        |sizes: std::ops::RangeInclusive<usize>| matches!(kind, Type::Vector(_, size) if sizes.contains(&size));
    match own {
        BuiltinUniform::Transform(_) => matches!(kind, Type::Matrix(3 | 4)),
        BuiltinUniform::Material(MaterialUniform::Map(_))
        | BuiltinUniform::Supplied(SuppliedUniform::Shadow(ShadowMap::Depth) | SuppliedUniform::Table(Table::Brdf)) => {
            kind == Type::Sampler2D
        }
        BuiltinUniform::Supplied(SuppliedUniform::Shadow(ShadowMap::Comparison)) => kind == SHADOW_MAP,
        BuiltinUniform::Supplied(SuppliedUniform::Shadow(_) | SuppliedUniform::Table(_)) => kind == CUBE_MAP,
        BuiltinUniform::Resolution | BuiltinUniform::Mouse => is_vector(2..=4),
        BuiltinUniform::Eye(..) | BuiltinUniform::Supplied(SuppliedUniform::Harmonics) => is_vector(3..=4),
        BuiltinUniform::Material(MaterialUniform::Factor(channel)) if channel.is_color() => is_vector(3..=4),
        BuiltinUniform::Light(own)
            if own.value.is_spatial()
                || matches!(own.value, LightValue::Color | LightValue::Power | LightValue::Ambient) =>
        {
            is_vector(3..=4)
        }
        _ => is_vector(1..=1),
    }
}

/// What a scene's `bind` keys say, as names and feeds' names.
pub(in crate::shader) fn bound(keys: &[(String, String)]) -> Result<Bindings, Diagnostic> {
    let mut bindings = Bindings::default();
    for (name, text) in keys {
        let (feed, reason) = (parse(text)?, "the scene sets it".into());
        bindings.insert(InputBinding {
            name: name.clone(),
            feed,
            start: Start::Unknown,
            authority: Authority::Bound,
            reason,
        });
    }
    Ok(bindings)
}
