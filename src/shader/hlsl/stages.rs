//! Connects two entry points to the mesh, to each other and to the picture, by their semantics.

use ahash::AHashSet;

use super::conversions::{call_text, reshape};
use super::translator::{Code, Translation, Translator, Variable, glsl_name};
use super::types::{Element, MemberId, Type, Value};
use crate::diagnostic::{Diagnostic, Place, nearest};
use crate::shader::syntax::module::Module;
use crate::shader::syntax::types::{BaseType, Numeric};

/// More than any driver passes between two stages.
const MOST_SLOTS: usize = 256;

/// A function's name, and where it is named as an entry point.
#[derive(Clone)]
pub struct EntryPoint {
    pub name: String,
    pub place: Place,
}

pub struct Translated {
    pub vertex: Module,
    pub fragment: Module,
    pub reads_tangents: bool,
    /// The indices of the watches that the fragment stage reaches.
    pub watches: Vec<usize>,
}

/// One vector that enters or leaves a stage.
struct Slot {
    text: String,
    shape: Numeric,
    /// In capitals, and its index.
    semantic: (String, u32),
    token: usize,
    member: Option<MemberId>,
    is_flat: bool,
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

impl Slot {
    fn is(&self, names: &[&str]) -> bool {
        names.contains(&self.semantic.0.as_str()) && self.semantic.1 == 0
    }

    fn is_position(&self) -> bool {
        self.is(&["SV_POSITION", "POSITION"])
    }

    fn varying(&self) -> String {
        format!("ndotl_v{}{}", self.semantic.0, self.semantic.1)
    }

    fn declaration(&self, direction: &str) -> String {
        format!("{}{direction} vec4 {}; ", if self.is_flat { "flat " } else { "" }, self.varying())
    }

    fn set(&self, vector: &str) -> String {
        format!("{} = {}; ", self.text, reshape(Value::new(vector, Type::floats(4)), self.shape).text)
    }

    /// As four numbers. Those that it lacks are 0, 0, 0, 1.
    fn widened(&self) -> String {
        format!("vec4({}{})", self.text, &", 0.0, 0.0, 1.0"[5 * usize::from(self.shape.rows - 1)..])
    }

    fn is_among(&self, members: &AHashSet<MemberId>) -> bool {
        self.member.is_none_or(|member| members.contains(&member))
    }
}

impl Translator<'_> {
    /// The user's last function of this name, or else the library's.
    fn find_function(&self, entry: &EntryPoint) -> Translation<usize> {
        let overloads = self.syntax.stream.names.get(&entry.name).and_then(|name| self.overloads.get(&name));
        overloads.and_then(|own| own.last().copied()).ok_or_else(|| {
            let own = self.functions.iter().filter(|own| !self.syntax.is_library(own.declared));
            let near = nearest(&entry.name, own.map(|own| self.text(own.declared)));
            let error =
                Diagnostic::error(format!("the function `{}` is not found", entry.name)).at(entry.place.clone());
            Diagnostic { help: near.map(|near| format!("did you mean `{near}`?")), ..error }
        })
    }

    pub fn has_function(&self, name: &str) -> bool {
        self.syntax.stream.names.get(name).is_some_and(|name| self.overloads.contains_key(&name))
    }

    pub fn parameter_types(&self, entry: &EntryPoint) -> Translation<Vec<Type>> {
        Ok(self.functions[self.find_function(entry)?].parameters.iter().map(|parameter| parameter.ty).collect())
    }

    /// The name and any semantic of each member of a struct.
    pub fn member_names(&self, ty: Type) -> Vec<(&str, Option<&str>)> {
        let members = ty.structure().into_iter().flat_map(|index| &self.structs[index].members);
        members.map(|member| (self.text(member.token), member.semantic.map(|token| self.text(token)))).collect()
    }

    /// Whether the function, or one that it calls, writes this member of a struct.
    pub fn writes_member(&mut self, entry: &EntryPoint, ty: Type, name: &str) -> Translation<bool> {
        let items = self.reach(&[self.functions[self.find_function(entry)?].item])?;
        let member = ty.structure().zip(self.member_names(ty).iter().position(|(own, _)| *own == name));
        Ok(member.is_some_and(|member| self.members_of(&items, |code| &code.writes).contains(&member)))
    }

    /// Appends the vectors in a variable. A semantic on a struct or an array counts up through all that is in it.
    fn slots(
        &self,
        text: String,
        variable: &Variable,
        member: Option<MemberId>,
        outer: &mut Option<(String, u32)>,
        slots: &mut Vec<Slot>,
    ) -> Translation {
        let mut own = variable.semantic.map(|token| {
            let written = self.text(token).to_uppercase();
            let name = written.trim_end_matches(|c: char| c.is_ascii_digit());
            (name.to_owned(), written[name.len()..].parse::<u16>().map_or(0, u32::from))
        });
        let semantic = if outer.is_some() { outer } else { &mut own };
        let (ty, token) = (variable.ty, variable.token);
        let (count, element) = match (ty.length, ty.element) {
            (Some(length), element) => (length, element.into()),
            (_, Element::Void) => return Ok(()),
            (_, Element::Struct(index)) => {
                return self.structs[index].members.iter().enumerate().try_for_each(|(at, own)| {
                    let text = format!("{text}.{}", glsl_name(self.text(own.token)));
                    self.slots(text, own, Some((index, at)), semantic, slots)
                });
            }
            (_, Element::Numeric(shape)) if shape.is_matrix() => (shape.columns.into(), Type::floats(shape.rows)),
            (_, Element::Numeric(shape)) if slots.len() < MOST_SLOTS => {
                let Some(next) = semantic else {
                    let error = self.error_at(token, format!("`{}` is missing its semantic", self.text(token)));
                    return Err(
                        error.help("write one such as `: SV_POSITION`, `: TEXCOORD0` or `: SV_Target` after it")
                    );
                };
                let is_flat = variable.is_flat || shape.scalar != BaseType::Float;
                slots.push(Slot { text, shape, semantic: next.clone(), token, member, is_flat });
                next.1 += 1;
                return Ok(());
            }
            _ => {
                return Err(self.error_at(
                    token,
                    format!("a stage takes and gives only numbers, in at most {MOST_SLOTS} vectors"),
                ));
            }
        };
        let element = Variable { ty: element, ..variable.clone() };
        (0..count).try_for_each(|index| self.slots(format!("{text}[{index}]"), &element, member, semantic, slots))
    }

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
        let watches = Vec::from_iter(codes(&second).iter().flat_map(|code| &code.watches).copied());
        let unseen = codes(&first).into_iter().flat_map(|code| &code.watches).filter(|own| !watches.contains(own));
        for index in Vec::from_iter(unseen.copied()) {
            let warning =
                Diagnostic::warning("a `watch` in the vertex program shows nothing").at(self.watches[index].0.clone());
            self.warnings.push(warning.help("pass the value to the fragment program, and watch it there"));
        }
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
        let reads = self.members_of(&[first.items, second.items].concat(), |code| &code.reads);
        let reads_tangents = first.inputs.iter().any(|slot| slot.is(&["TANGENT"]) && slot.is_among(&reads));
        Ok(Translated { vertex, fragment, reads_tangents, watches })
    }

    fn vertex_stage(&self, call: &Call, position: &Slot, passed: &[&Slot]) -> Translation<Module> {
        let mut body = call.before.clone();
        for input in &call.inputs {
            body += &match input.semantic.0.as_str() {
                "POSITION" | "SV_POSITION" => input.set("ndotl_vertex_position()"),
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
        let mut body = given + &call.text;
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
