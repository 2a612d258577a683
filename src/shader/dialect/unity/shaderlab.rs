//! Parses ShaderLab, the frame around a Unity shader's programs.

use std::sync::Arc;

use super::parser::{Parsed, Parser};
use super::tree::{Block, Command, Operand, Part, PropertySyntax, Scope, Shader};
use crate::diagnostic::{Diagnostic, Place, nearest};
use crate::shader::source::file::File;
use crate::shader::source::lexer::TokenKind;

pub const MOST_PASSES: usize = 64;
const MOST_COMMANDS: usize = 4096;

/// Twice the words of the longest `Material` or `SetTexture`.
const MOST_SETTINGS: usize = 64;

/// The commands that set a pass's state, with the most values that each takes.
const COMMANDS: [(&str, usize); 16] = [
    ("Cull", 1),
    ("ZWrite", 1),
    ("ZTest", 1),
    ("ZClip", 1),
    ("Blend", 5),
    ("BlendOp", 3),
    ("ColorMask", 2),
    ("Offset", 2),
    ("LOD", 1),
    ("Lighting", 1),
    ("AlphaToMask", 1),
    ("AlphaTest", 2),
    ("Conservative", 1),
    ("ColorMaterial", 1),
    ("SeparateSpecular", 1),
    ("Color", 0),
];

const OTHER_WORDS: &str = "Properties SubShader Category Pass UsePass GrabPass Tags Name Stencil Fog Material SetTexture \
    BindChannels Fallback CustomEditor CustomEditorForRenderPipeline Dependency PackageRequirements CGPROGRAM CGINCLUDE \
    HLSLPROGRAM HLSLINCLUDE GLSLPROGRAM";

pub fn parse(file: &File) -> Parsed<Shader> {
    let mut parser = Parser { file, tokens: &file.lexed().tokens, at: 0, passes: 0, commands: 0 };
    if !parser.take_if("Shader") {
        let error = Diagnostic::error("a Unity shader starts with `Shader \"Name\" {`").at(parser.place());
        return Err(error.help("`ndotl new my.shader` writes one to start from"));
    }
    parser.quoted()?;
    let mut shader = Shader::default();
    shader.body = parser.scope(0, &mut shader.properties)?;
    Ok(shader)
}

/// The name that a file gives its shader.
pub fn shader_name(file: &File) -> Option<String> {
    Parser { file, tokens: &file.lexed().tokens, at: 1, passes: 0, commands: 0 }.quoted().ok()
}

fn known_words() -> impl Iterator<Item = &'static str> {
    COMMANDS.iter().map(|(name, _)| *name).chain(OTHER_WORDS.split(' '))
}

impl Parser<'_> {
    fn scope(&mut self, depth: usize, properties: &mut Vec<PropertySyntax>) -> Parsed<Scope> {
        let mut scope = Scope::default();
        self.expect("{")?;
        while !self.take_if("}") {
            let (place, word) = (self.place(), self.peek());
            let Some(word) = known_words().find(|own| own.eq_ignore_ascii_case(word)) else {
                let error = self.unexpected("a command or `}`");
                return Err(match nearest(word, known_words()) {
                    _ if word == "#" => error.help("a `#pragma` stands between CGPROGRAM and ENDCG"),
                    Some(near) => error.help(format!("did you mean `{near}`?")),
                    None => error,
                });
            };
            self.take();
            self.commands += 1;
            self.passes +=
                usize::from(word.ends_with("Pass") || word.ends_with("INCLUDE") || word.ends_with("PROGRAM"));
            if self.passes > 2 * MOST_PASSES || self.commands > MOST_COMMANDS {
                let message =
                    format!("the shader passes the limit of {MOST_PASSES} passes or {MOST_COMMANDS} commands");
                return Err(Diagnostic::error(message).at(place));
            }
            match word {
                "SubShader" | "Category" | "Pass" if depth == 4 => {
                    return Err(Diagnostic::error(format!("a `{word}` cannot stand here"))
                        .at(place)
                        .help("a `}` may be missing"));
                }
                "SubShader" => scope.parts.push(Part::SubShader(self.scope(depth + 1, properties)?)),
                "Category" => {
                    let category = self.scope(depth + 1, properties)?;
                    scope.parts.extend(category.parts.iter().map(|part| match part {
                        Part::SubShader(own) => Part::SubShader(own.within(&category)),
                        other => other.clone(),
                    }));
                }
                "Pass" => scope.parts.push(Part::Pass(self.scope(4, properties)?, place)),
                "Properties" => self.properties(properties)?,
                _ => self.statement(word, place, &mut scope)?,
            }
        }
        Ok(scope)
    }

    fn statement(&mut self, word: &'static str, place: Place, scope: &mut Scope) -> Parsed {
        match word {
            "CGPROGRAM" | "HLSLPROGRAM" => scope.parts.push(Part::Program(self.block(word, place)?)),
            "CGINCLUDE" | "HLSLINCLUDE" => scope.includes.push(self.block(word, place)?),
            "GLSLPROGRAM" => return Err(Diagnostic::error("ndotl does not support GLSLPROGRAM").at(place)),
            "UsePass" => scope.parts.push(Part::UsePass(self.quoted()?, place)),
            "Name" => scope.name = self.quoted()?,
            "Tags" => {
                self.expect("{")?;
                while !self.take_if("}") {
                    let (name, (), value) = (self.quoted()?, self.expect("=")?, self.quoted()?);
                    scope.tags.push((name.trim().to_lowercase(), value.trim().to_lowercase()));
                    self.take_if(",");
                }
            }
            "Fallback" | "CustomEditor" | "CustomEditorForRenderPipeline" | "Dependency" => {
                while self.kind() == TokenKind::Quoted || self.peek() == "=" || self.peek().eq_ignore_ascii_case("off")
                {
                    self.take();
                }
                // Old shaders write `Fallback "Name", 1`.
                if self.take_if(",") {
                    self.number()?;
                }
            }
            _ => {
                let operands = self.operands(
                    COMMANDS
                        .iter()
                        .find(|(own, _)| *own == word)
                        .map_or(usize::from(word == "SetTexture"), |own| own.1),
                )?;
                let settings = match self.peek() {
                    "{" if matches!(word, "Material" | "SetTexture") => self.settings()?,
                    "{" => self.skip_braces().map(|()| Vec::new())?,
                    "(" | "[" => vec![self.setting()?],
                    _ => Vec::new(),
                };
                scope.commands.push(Command { name: word, operands, settings, place });
            }
        }
        Ok(())
    }

    fn operands(&mut self, most: usize) -> Parsed<Vec<Operand>> {
        let mut operands = Vec::new();
        while operands.len() < most {
            operands.push(match (self.kind(), self.peek()) {
                (_, "[") => {
                    let (_, name) = (self.take(), self.take());
                    self.expect("]").map(|()| Operand::Property(name.into()))?
                }
                (TokenKind::Number, _) | (_, "-") => Operand::Word(self.number()?.to_string()),
                (TokenKind::Name, word) if known_words().all(|own| !own.eq_ignore_ascii_case(word)) => {
                    Operand::Word(self.take().into())
                }
                _ => break,
            });
            self.take_if(",");
        }
        Ok(operands)
    }

    fn setting(&mut self) -> Parsed<Operand> {
        match self.peek() {
            "(" if self.tokens.get(self.at + 1).is_none_or(|next| next.kind != TokenKind::Name) => {
                self.numbers().map(Operand::Numbers)
            }
            "[" => Ok(self.operands(1)?.remove(0)),
            "" | "{" => Err(self.unexpected("`}`")),
            _ => Ok(Operand::Word(self.take().to_lowercase())),
        }
    }

    fn settings(&mut self) -> Parsed<Vec<Operand>> {
        let mut settings = Vec::new();
        self.expect("{")?;
        while !self.take_if("}") {
            if settings.len() == MOST_SETTINGS {
                return Err(self.unexpected("`}`"));
            }
            settings.push(self.setting()?);
        }
        Ok(settings)
    }

    fn block(&mut self, word: &str, place: Place) -> Parsed<Block> {
        let (opening, is_cg) = (self.tokens[self.at - 1], word.starts_with("CG"));
        while !matches!(self.peek(), "ENDCG" | "ENDHLSL") {
            if matches!(self.take(), "" | "CGPROGRAM" | "HLSLPROGRAM") {
                let end = if is_cg { "ENDCG" } else { "ENDHLSL" };
                return Err(Diagnostic::error(format!("this {word} has no {end}")).at(place));
            }
        }
        let (text, end) = (self.file.code(), self.tokens[self.at].offset as usize);
        let start = text.ceil_char_boundary(opening.offset as usize + word.len()).min(end);
        self.take();
        let column = start - text[..start].rfind('\n').map_or(0, |at| at + 1);
        let code = "\n".repeat(opening.line as usize) + &" ".repeat(column) + &text[start..end];
        Ok(Block { code: Arc::new(self.file.with_code(&code)), is_cg, place })
    }
}
