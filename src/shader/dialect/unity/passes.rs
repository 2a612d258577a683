//! Chooses the SubShader and the passes that draw a mesh in forward rendering.

use super::pragmas::Pragmas;
use super::program::{Builder, Outcome, ProgramText};
use super::tree::{Block, Part, Scope};
use super::{fixed_function, shaderlab, state};
use crate::diagnostic::{Diagnostic, Place};
use crate::shader::hlsl::EntryPoint;
use crate::shader::raster::RasterState;

/// The `LightMode`s that are drawn once. Any other but `ForwardAdd` serves shadows, light maps or deferred shading.
const BASE_MODES: [&str; 8] = [
    "",
    "always",
    "forwardbase",
    "vertex",
    "universalforward",
    "universalforwardonly",
    "lightweightforward",
    "srpdefaultunlit",
];

/// The names of such other passes, which shaders borrow from those that come with Unity.
const UNSEEN_PASSES: [&str; 7] =
    ["shadowcaster", "shadowcollector", "meta", "depthonly", "depthnormals", "gbuffer", "deferred"];

fn subshader(body: &Scope) -> Option<Scope> {
    let all = body.parts.iter().filter_map(|part| if let Part::SubShader(own) = part { Some(own) } else { None });
    let is_supported = |own: &&Scope| !own.tag("renderpipeline").is_some_and(|name| name.starts_with("hd"));
    Some(all.clone().find(is_supported).or(all.clone().next())?.within(body))
}

/// A command between two surface shaders holds only for those after it, as in a `Cull Front` outline and its `Cull Back` body.
fn state_for(subshader: &Scope, program: &Block) -> Scope {
    let line = program.place.line;
    let has_later = subshader.parts.iter().any(|part| matches!(part, Part::Program(own) if own.place.line > line));
    let commands = subshader.commands.iter().filter(|command| !has_later || command.place.line <= line);
    Scope { commands: commands.cloned().collect(), includes: subshader.includes.clone(), ..Scope::default() }
}

/// A pipeline may have modes of its own, so only one that is a slip away from a drawn one is worth a warning.
fn misspelt_mode(mode: &str, place: &Place) -> Option<Diagnostic> {
    let is_near = |own: &&str| strsim::damerau_levenshtein(&own.to_lowercase(), mode) <= 2;
    let near =
        ["ForwardBase", "ForwardAdd", "UniversalForward"].into_iter().filter(|_| mode.len() < 20).find(is_near)?;
    let warning = Diagnostic::warning(format!("this pass is never drawn, since its LightMode is `{mode}`"));
    Some(warning.at(place.clone()).help(format!("did you mean `{near}`?")))
}

impl Builder<'_> {
    pub fn add_shader(&mut self, body: &Scope) -> Outcome {
        let (name, first_line) = (self.file.text.name.clone(), self.file.place(0));
        let error = |lack: &str| Diagnostic::error(format!("{name} has no {lack}")).at(first_line.clone());
        let subshader = subshader(body).ok_or_else(|| vec![error("SubShader")])?;
        self.raster_state(&subshader)?;
        for part in &subshader.parts {
            // A pass for further lights may be three.
            if self.passes.len() > 4 * shaderlab::MOST_PASSES {
                let message = format!("the shader passes the limit of {} passes", shaderlab::MOST_PASSES);
                return Err(vec![Diagnostic::error(message).at(first_line)]);
            }
            match part {
                Part::Pass(pass, place) => self.add_scope(&pass.within(&subshader), place)?,
                Part::Program(block) => self.add_program(&state_for(&subshader, block), block)?,
                Part::UsePass(name, place) => self.use_pass(name, place)?,
                Part::SubShader(_) => return Err(vec![error("`}` before its second SubShader")]),
            }
        }
        // A SubShader of only commands is one pass.
        if subshader.parts.is_empty() && !subshader.commands.is_empty() {
            self.add_scope(&subshader, &first_line)?;
        }
        let help = "ndotl draws passes with no LightMode, and Always, ForwardBase, ForwardAdd and UniversalForward";
        if self.passes.is_empty() { Err(vec![error("pass that ndotl draws").help(help)]) } else { Ok(()) }
    }

    fn raster_state(&mut self, scope: &Scope) -> Outcome<RasterState> {
        let property = &mut |name: &str| self.properties.switch(name);
        state::raster_state(&scope.commands, property, &mut self.warnings).map_err(|error| vec![error])
    }

    fn add_scope(&mut self, pass: &Scope, place: &Place) -> Outcome {
        let mode = pass.tag("lightmode").unwrap_or_default();
        if !BASE_MODES.contains(&mode) && mode != "forwardadd" {
            self.warnings.extend(misspelt_mode(mode, place));
            return Ok(());
        }
        if let Some(Part::Program(block)) = pass.parts.first() {
            return self.add_program(pass, block);
        }
        let (raster, macros) = (self.raster_state(pass)?, fixed_function::macros(&pass.commands, &self.properties));
        let macros = macros.map_err(|error| vec![error])?;
        let text =
            ProgramText { blocks: Vec::new(), macros, before: "UnityCG.cginc", after: Some("fixed-function.hlsl") };
        let entries =
            ["ndotl_vertex", "ndotl_fragment"].map(|name| EntryPoint { name: name.into(), place: place.clone() });
        self.base_pass(&text, &entries, raster)
    }

    fn add_program(&mut self, scope: &Scope, block: &Block) -> Outcome {
        let includes = scope.includes.iter().filter(|own| own.is_cg == block.is_cg);
        let blocks = Vec::from_iter(includes.chain([block]).cloned());
        let (pragmas, raster) = (Pragmas::of(&blocks), self.raster_state(scope)?);
        pragmas.refuse_other_stages().map_err(|error| vec![error])?;
        self.warnings.extend(fixed_function::ignored_alpha_test(&scope.commands));
        let keywords = pragmas.keywords(&mut self.properties, &self.request.defines);
        let text = ProgramText { blocks, macros: Vec::new(), before: "variables.hlsl", after: None }
            .with_macros(&keywords.join(" "));
        if let Some(pragma) = pragmas.find("surface") {
            return self.surface_passes(&text, pragma, raster);
        }
        let [vertex, fragment] =
            ["vertex", "fragment"].map(|stage| pragmas.entry_point(stage, &block.place).map_err(|error| vec![error]));
        match scope.tag("lightmode") {
            Some("forwardadd") => self.light_passes(&text, &[vertex?, fragment?], raster),
            Some("forwardbase") => {
                self.base_pass(&text.with_macros("UNITY_PASS_FORWARDBASE"), &[vertex?, fragment?], raster)
            }
            Some("vertex") => self.base_pass(&text.with_macros("NDOTL_VERTEX_LIT"), &[vertex?, fragment?], raster),
            _ => self.base_pass(&text, &[vertex?, fragment?], raster),
        }
    }

    /// `UsePass "Shader name/PASS"` names a shader, which is sought among the files beside this one.
    fn use_pass(&mut self, name: &str, place: &Place) -> Outcome {
        let (shader, pass) = name.rsplit_once('/').unwrap_or(("", name));
        if UNSEEN_PASSES.contains(&pass.to_lowercase().as_str()) {
            return Ok(());
        }
        let siblings = self.includes.files.siblings(&self.file, "shader");
        if let Some(file) = siblings.iter().find(|file| shaderlab::shader_name(file).is_some_and(|own| own == shader)) {
            let other = shaderlab::parse(file).map_err(|error| vec![error])?;
            let (subshader, count) = (subshader(&other.body).unwrap_or_default(), self.passes.len());
            for part in &subshader.parts {
                if let Part::Pass(own, place) = part
                    && own.name.eq_ignore_ascii_case(pass)
                {
                    self.add_scope(&own.within(&subshader), place)?;
                }
            }
            if self.passes.len() > count {
                return Ok(());
            }
        }
        let warning =
            Diagnostic::warning(format!("cannot find the pass `{name}`, so it is left out")).at(place.clone());
        self.warnings.push(warning.help("its shader must lie in the same folder as this one"));
        Ok(())
    }
}
