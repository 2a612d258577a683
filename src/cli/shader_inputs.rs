//! What `ndotl check` says of the inputs of a shader with its own `main`.

use anyhow::Result;
use serde_json::{Value, json};

use super::results::{print, print_table};
use crate::prepare::PreparedScene;
use crate::render::InputRow;

pub struct ShaderInputs {
    shader: String,
    rows: Vec<InputRow>,
    ignores_light: bool,
}

fn kind(row: &InputRow) -> String {
    row.kind.map_or("attribute".into(), |kind| kind.name())
}

impl ShaderInputs {
    /// Once for each shader, however many views it has.
    pub fn of(figure: &PreparedScene) -> Vec<Self> {
        let mut known = ahash::AHashSet::new();
        let views =
            figure.views.iter().filter(|slot| !slot.is_broken && known.insert(Vec::from_iter(slot.view.stage_files())));
        let all = views.filter_map(|slot| slot.prepared.as_ref()).map(|prepared| Self {
            shader: prepared.effect().file.text.name.clone(),
            rows: prepared.input_rows(),
            ignores_light: prepared.ignores_light(),
        });
        all.filter(|own| !own.rows.is_empty()).collect()
    }

    pub fn print(&self) -> Result<()> {
        let cells = |row: &InputRow| {
            let feed = match (row.feed.as_str(), row.detail.as_str()) {
                ("none", "") => "parameter".into(),
                ("none", value) => format!("parameter: {value}"),
                (feed, "") => feed.into(),
                (feed, detail) => format!("{feed} ({detail})"),
            };
            vec![String::new(), row.name.clone(), kind(row), feed, row.reason.clone()]
        };
        print(format!("Inputs of {}; --set bind.NAME=FEED changes one", self.shader))?;
        print_table(&Vec::from_iter(self.rows.iter().map(cells)))?;
        if self.ignores_light { print("  The scene's light reaches none of them.") } else { Ok(()) }
    }

    pub fn to_json(&self) -> impl Iterator<Item = Value> {
        self.rows.iter().map(|row| {
            let InputRow { name, feed, detail, reason, is_guess, .. } = row;
            json!({ "shader": self.shader, "name": name, "type": kind(row), "feed": feed, "detail": detail, "reason": reason, "guessed": is_guess })
        })
    }
}
