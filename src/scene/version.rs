//! The versions of the scene format. They differ only in their defaults.

use anyhow::{Result, bail};

use super::description::Scene;
use super::keys;
use super::settings::Settings;
use super::value::Value;

/// What is written.
pub const VERSION: i64 = 2;

/// Each default that has changed: the last version to have it, the key, and its value then.
const OLD_DEFAULTS: [(i64, &str, &str); 2] = [(1, keys::COLOR_SPACE, "gamma"), (1, keys::BRDF_SCALE, "1")];

/// The keys that a scene of the version in `text` starts from.
pub fn defaults_of_version(text: &str) -> Result<Settings> {
    let version = match text.parse() {
        Ok(known @ 1..=VERSION) => known,
        Ok(newer) if newer > VERSION => {
            bail!("this scene is version {newer}, and this ndotl reads up to version {VERSION}: it needs a newer ndotl")
        }
        _ => bail!("the version must be a whole number from 1 to {VERSION}"),
    };
    let mut settings = Settings::default();
    OLD_DEFAULTS.iter().filter(|(last, ..)| version <= *last).try_for_each(|(_, key, old)| settings.parse(key, old))?;
    Ok(settings)
}

impl Scene {
    /// The scene's own keys with their defaults spelled out, so that each view is as it was.
    pub(super) fn spelled_out(&self) -> Settings {
        let mut settings = self.settings.clone();
        settings.spell_out();
        // The default of the ambient light depends on the environment, which only some views may have.
        let varies = self.views.iter().any(|view| view.settings.is_set(keys::ENVIRONMENT))
            || self.sweeps.iter().chain(&self.animation).any(|sweep| sweep.key == keys::ENVIRONMENT);
        if self.settings.is_set(keys::AMBIENT) || !varies {
            settings.set(keys::AMBIENT, Value::Numbers(self.settings.ambient().to_array().into()));
        } else {
            settings.remove(keys::AMBIENT);
        }
        settings
    }
}
