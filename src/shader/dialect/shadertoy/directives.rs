//! The lines by which the Shader Toy extension of VS Code wires channels and declares uniforms.

use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Place};
use crate::shader::interface::samplers::{Filter, Sampling, Wrap};
use crate::shader::source::file::File;

const CHANNELS: usize = 4;

/// What a file's lines say of one `iChannel`.
#[derive(Clone, Default)]
pub struct Channel {
    /// What stands in the quotes, and where.
    pub target: Option<(String, Place)>,
    pub wrap: Option<Wrap>,
    pub filter: Filter,
    pub has_mipmaps: bool,
}

impl Channel {
    pub fn sampling(&self, wrap: Wrap) -> Sampling {
        Sampling { wrap: self.wrap.unwrap_or(wrap), filter: self.filter, ..Sampling::default() }
    }
}

/// The number and the text after `#` of each such line. One in a comment is none.
fn lines(file: &File) -> Vec<(usize, &str)> {
    let is_own = |name: &str| {
        ["iChannel", "iUniform", "iKeyboard", "StrictCompatibility"].iter().any(|own| name.starts_with(own))
    };
    let lexed = file.lexed();
    let own = lexed.directives.iter().filter_map(|tokens| match &lexed.tokens[tokens.clone()] {
        [hash, name, ..] if is_own(lexed.names.text(name.symbol)) => {
            Some((hash.line as usize, file.code()[name.offset as usize..].lines().next()?))
        }
        _ => None,
    });
    own.collect()
}

pub fn has_any(file: &File) -> bool {
    !lines(file).is_empty()
}

/// `float k = 1.0 in {0.0, 5.0} step 0.1` as GLSL, with ndotl's comment for its range.
fn uniform(text: &str) -> String {
    let code = text.split("//").next().unwrap_or_default();
    let code = code.split(" step ").next().unwrap_or_default();
    let (declaration, range) = code.split_once('{').map_or((code, None), |(before, range)| {
        (before.trim_end().trim_end_matches("in"), Some(range.trim_end().trim_end_matches(['}', ';'])))
    });
    let color = if declaration.contains("color3") { " color" } else { "" };
    let range = range.filter(|own| !own.contains('(')).map(|own| format!(" range({own})")).unwrap_or_default();
    format!("uniform {}; //{color}{range}", declaration.replace("color3", "vec3").trim().trim_end_matches(';'))
}

/// The file with GLSL in place of those lines.
pub fn as_glsl(file: &Arc<File>) -> Arc<File> {
    let own = lines(file);
    if own.is_empty() {
        return file.clone();
    }
    let mut code: Vec<_> = file.code().lines().map(str::to_owned).collect();
    for (number, text) in own {
        code[number] = text.strip_prefix("iUniform").map(uniform).unwrap_or_default();
    }
    Arc::new(file.with_code(&(code.join("\n") + "\n")))
}

/// What is not supported goes to `warnings`.
pub fn channels(file: &File, warnings: &mut Vec<Diagnostic>) -> Result<[Channel; CHANNELS], Vec<Diagnostic>> {
    let mut channels: [Channel; CHANNELS] = Default::default();
    for (number, text) in lines(file) {
        let place = file.place(number);
        let refuse = |message: &str, help: &str| vec![Diagnostic::error(message).at(place.clone()).help(help)];
        let Some(rest) = text.strip_prefix("iChannel") else {
            let keyboard = Diagnostic::warning("ndotl hands no keys to a shader").at(place);
            warnings.extend(text.starts_with("iKeyboard").then_some(keyboard));
            continue;
        };
        let mut parts = rest.split(['"', '\'']);
        let (Some(head), Some(value), Some(_)) = (parts.next(), parts.next(), parts.next()) else {
            return Err(refuse("this line names nothing in quotes", "write #iChannel0 \"file://buffer.glsl\""));
        };
        let (index, setting) = head.trim().split_once("::").unwrap_or((head.trim(), ""));
        let Some(channel) = index.parse().ok().and_then(|index: usize| channels.get_mut(index)) else {
            return Err(refuse("there is no such channel", "there are iChannel0 to iChannel3"));
        };
        match (setting, value) {
            ("", _) => channel.target = Some((value.to_owned(), place.at(value))),
            ("WrapMode", "Repeat") => channel.wrap = Some(Wrap::Repeat),
            ("WrapMode", "Clamp") => channel.wrap = Some(Wrap::Clamp),
            ("WrapMode", "Mirror") => channel.wrap = Some(Wrap::Mirror),
            ("MinFilter" | "MagFilter", "Nearest") => channel.filter = Filter::Nearest,
            ("MinFilter" | "MagFilter", "Linear") | ("Type", "Texture2D") => {}
            ("MinFilter", _) if value.contains("MipMap") => channel.has_mipmaps = true,
            _ => warnings.push(Diagnostic::warning(format!("ndotl ignores the {setting} `{value}`")).at(place)),
        }
    }
    Ok(channels)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn uniforms_become_glsl_with_their_ranges() {
        for (line, glsl) in [
            (" float k = 1.0 in {0.0, 5.0}", "uniform float k = 1.0; // range(0.0, 5.0)"),
            (" float gain = 2.0 in { 1, 4 } step 0.2 // note", "uniform float gain = 2.0; // range( 1, 4 )"),
            (" float margin", "uniform float margin; //"),
            (" color3 skin = color3(1.0, 0.5, 0.0)", "uniform vec3 skin = vec3(1.0, 0.5, 0.0); // color"),
            (" vec2 at = vec2(1.0) in {vec2(0.0), vec2(2.0)}", "uniform vec2 at = vec2(1.0); //"),
        ] {
            assert_eq!(uniform(line), glsl);
        }
    }
}
