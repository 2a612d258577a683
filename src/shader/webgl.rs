//! WebGL starts every variable at 0, and Shadertoy's shaders count on it. Desktop GL starts them at anything.

use super::code::{Code, is_name};
use super::edits::Edits;
use super::interface::parameters::Type;

/// Gives an initialiser to each number, vector and matrix that is declared without one.
pub fn start_at_zero(code: &Code, edits: &mut Edits) {
    let mut at = 0;
    while at < code.tokens.len() {
        match [0, 1, 2].map(|ahead| code.word(at + ahead)) {
            ["struct", ..] => at = code.closing(code.seek(at..code.tokens.len() - 1, &["{"])),
            // The host hands it a colour that starts at 0.
            ["mainImage", "(", out @ "out"] => edits.replace(code.span(out), "inout"),
            [kind, name, _] if starts_statement(code, at) && is_name(name) && Type::named(kind).is_some() => {
                at = zero_declarators(code, at + 1, kind, edits);
            }
            _ => {}
        }
        at += 1;
    }
}

fn starts_statement(code: &Code, at: usize) -> bool {
    match code.word(at.wrapping_sub(1)) {
        "" | ";" | "{" | "}" => true,
        "(" => code.word(at.wrapping_sub(2)) == "for",
        "highp" | "mediump" | "lowp" => code.word(at.wrapping_sub(2)) == ";" || code.word(at.wrapping_sub(2)) == "{",
        _ => false,
    }
}

/// Returns the last token that it has dealt with.
fn zero_declarators(code: &Code, mut at: usize, kind: &str, edits: &mut Edits) -> usize {
    if code.word(at + 1) == "(" {
        return at - 1;
    }
    loop {
        let end = code.seek(at..code.tokens.len(), &[",", ";"]);
        // A macro may stand for a whole declarator.
        if end == at + 1 && !code.defines_macro(code.word(at)) {
            edits.append(code, code.word(at), format!(" = {kind}(0)"));
        }
        if code.word(end) != "," {
            return end;
        }
        at = end + 1;
    }
}
