//! Connects two entry points to the mesh, to each other and to the picture, by their semantics.

use super::conversions::call_text;
use super::queries::EntryPoint;
use super::slots::{BY_NAME, Slot};
use super::translator::{Code, Translation, Translator};
use super::types::{Type, Value};
use crate::diagnostic::Place;
use crate::shader::syntax::module::Module;

pub struct Translated {
    pub vertex: Module,
    pub fragment: Module,
    pub reads_tangents: bool,
    /// The indices of the watches that either stage reaches.
    pub watches: Vec<usize>,
    /// The names of those that it reads, each with its declaration if that is the user's.
    pub cube_maps: Vec<(String, Option<Place>)>,
}

/// The call of an entry point.
struct Call {
    token: usize,
    /// Declares the arguments, and then calls.
    before: String,
    text: String,
    inputs: Vec<Slot>,
    outputs: Vec<Slot>,
    items: Vec<usize>,
}

impl Translator<'_> {
    fn entry_call(&mut self, entry: &EntryPoint) -> Translation<Call> {
        let function = self.functions[self.find_function(entry)?].clone();
        let (mut before, mut arguments, mut inputs, mut outputs) = (String::new(), Vec::new(), Vec::new(), Vec::new());
        (self.code, self.at) = (Code::default(), function.declared);
        for (index, parameter) in function.parameters.iter().enumerate() {
            let name = format!("ndotl_argument{index}");
            before += &format!("{} {name} = {}; ", self.spell(parameter.ty), self.zero(parameter.ty)?);
            for (_, slots) in
                [(parameter.is_input, &mut inputs), (parameter.is_output, &mut outputs)].into_iter().filter(|own| own.0)
            {
                self.slots(name.clone(), parameter, None, &mut None, slots)?;
            }
            arguments.push(Value::new(name, parameter.ty));
        }
        self.slots("ndotl_result".into(), &function.result, None, &mut None, &mut outputs)?;
        let mut text = call_text(&function.glsl, &arguments) + "; ";
        if function.result.ty != Type::VOID {
            text = format!("{} ndotl_result = {text}", self.spell(function.result.ty));
        }
        for slot in inputs.iter().chain(&outputs).filter(|slot| slot.semantic.0.starts_with(BY_NAME)) {
            let message = format!("`{}` is missing its semantic, which today's Unity requires", self.text(slot.token));
            self.warn(slot.token, message, "ndotl goes by its name; write one such as `: TEXCOORD1` after it");
        }
        for (index, slot) in outputs.iter().enumerate() {
            if outputs[..index].iter().any(|own| own.semantic == slot.semantic) {
                let (name, index) = &slot.semantic;
                return Err(self.error_at(slot.token, format!("the semantic `{name}{index}` is used twice")));
            }
        }
        Ok(Call { token: function.declared, before, text, inputs, outputs, items: self.reach(&[function.item])? })
    }

    pub fn stages(&mut self, vertex: &EntryPoint, fragment: &EntryPoint) -> Translation<Translated> {
        let (first, second) = (self.entry_call(vertex)?, self.entry_call(fragment)?);
        let codes = |call: &Call| Vec::from_iter(call.items.iter().map(|&item| &self.items[item].code));
        if let Some(token) = codes(&first).iter().find_map(|code| code.fragment_only) {
            let token = if self.syntax.is_library(token) { first.token } else { token };
            return Err(self.error_at(token, "`clip`, `discard` and derivatives work only in the fragment program"));
        }
        let items = [&first.items[..], &second.items].concat();
        let watches = Vec::from_iter(items.iter().flat_map(|&item| &self.items[item].code.watches).copied());
        let Some(position) = first.outputs.iter().find(|slot| slot.is_position()) else {
            let error = self.error_at(first.token, format!("`{}` must give a position", vertex.name));
            return Err(error.help("return a `float4` with the semantic `SV_POSITION`"));
        };
        let (mut passed, mut given) = (Vec::new(), second.before.clone());
        let (reads, writes) =
            (self.members_of(&second.items, |code| &code.reads), self.members_of(&first.items, |code| &code.writes));
        let is_written =
            |slot: &Slot| slot.is_among(&writes) || first.inputs.iter().any(|own| own.member == slot.member);
        let mut unwritten = Vec::from_iter((!is_written(position)).then_some(position));
        for input in &second.inputs {
            let output = first.outputs.iter().find(|own| own.semantic == input.semantic);
            given += &match output {
                _ if input.is_position() || input.is(&["VPOS"]) => {
                    input.set("vec4(gl_FragCoord.xyz, 1.0 / gl_FragCoord.w)")
                }
                _ if input.is(&["VFACE"]) => input.set("vec4(gl_FrontFacing ? 1.0 : -1.0)"),
                _ if input.is(&["SV_ISFRONTFACE"]) => input.set("vec4(gl_FrontFacing)"),
                _ if !input.is_among(&reads) && !self.syntax.is_library(second.token) => continue,
                Some(output) => {
                    unwritten.extend((!is_written(output)).then_some(output));
                    if !passed.iter().any(|own: &&Slot| own.semantic == output.semantic) {
                        passed.push(output);
                    }
                    input.set(&output.varying())
                }
                None => {
                    unwritten.push(input);
                    continue;
                }
            };
        }
        for slot in unwritten.into_iter().filter(|_| !self.syntax.is_library(first.token)).collect::<Vec<_>>() {
            let name = self.text(slot.token);
            let help = format!("give it a value in `{}`, as in `o.{name} = …;`", vertex.name);
            self.warn(slot.token, format!("`{}` never writes `{name}`, so it is 0", vertex.name), help);
        }
        let (vertex, fragment) =
            (self.vertex_stage(&first, position, &passed)?, self.fragment_stage(&second, given, &passed)?);
        let reads = self.members_of(&items, |code| &code.reads);
        let reads_tangents = first.inputs.iter().any(|slot| slot.is(&["TANGENT"]) && slot.is_among(&reads));
        Ok(Translated { vertex, fragment, reads_tangents, watches, cube_maps: self.cube_maps(&items) })
    }

    fn vertex_stage(&self, call: &Call, position: &Slot, passed: &[&Slot]) -> Translation<Module> {
        let mut body = call.before.clone();
        for input in &call.inputs {
            body += &match input.semantic.0.trim_start_matches(BY_NAME).trim_end_matches('_').to_uppercase().as_str() {
                "POSITION" | "SV_POSITION" | "VERTEX" => input.set("ndotl_vertex_position()"),
                name @ ("NORMAL" | "TANGENT" | "TEXCOORD" | "COLOR") => {
                    input.set(&format!("ndotl_vertex_{}()", name.to_lowercase()))
                }
                "SV_VERTEXID" => input.set("vec4(gl_VertexID)"),
                _ => continue,
            };
        }
        body += &call.text;
        body.extend(passed.iter().map(|slot| format!("{} = {}; ", slot.varying(), slot.widened())));
        body += &format!("ndotl_emit({});", position.widened());
        self.link(&String::from_iter(passed.iter().map(|slot| slot.declaration("out"))), &call.items, &body, call.token)
    }

    fn fragment_stage(&self, call: &Call, given: String, passed: &[&Slot]) -> Translation<Module> {
        let mut body = format!("ndotl_receive(); {given}{}", call.text);
        for output in &call.outputs {
            match output.semantic.0.as_str() {
                "SV_TARGET" | "COLOR" if output.semantic.1 == 0 => {
                    body += &format!("ndotl_color = {}; ", output.widened())
                }
                "SV_DEPTH" | "DEPTH" => body += &format!("gl_FragDepth = float({}); ", output.text),
                "SV_TARGET" | "COLOR" => {}
                other => {
                    let error = self.error_at(output.token, format!("`{other}` is no output of a fragment program"));
                    return Err(error.help("its colour has the semantic `SV_Target`"));
                }
            }
        }
        let interface = String::from_iter(passed.iter().map(|slot| slot.declaration("in"))) + "out vec4 ndotl_color;";
        self.link(&interface, &call.items, &body, call.token)
    }
}
