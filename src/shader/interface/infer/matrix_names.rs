//! What a matrix's name says of the spaces that it joins. It counts only where the matrix's use leaves a choice.

use crate::shader::interface::quantities::Space;
use crate::shader::interface::words::{Words, is_among};

/// Words that say nothing about spaces.
const FILLERS: &str =
    "matrix matrice mat mtx transform trans xform to from space inverse inv inverted transpose transposed it";
const STEPS: [&str; 3] = ["model world object obj", "view camera cam eye", "projection proj perspective persp clip"];

#[derive(Clone, Copy, Default)]
pub struct Hint {
    pub from: Option<Space>,
    pub to: Option<Space>,
    /// Whether the name has no other word, so that it can count even if the matrix's use says nothing.
    pub is_plain: bool,
}

fn space(word: &str) -> Option<Space> {
    let rows = ["model object obj local", "world", "view camera cam eye", STEPS[2]];
    rows.iter().position(|row| is_among(word, row)).map(|at| Space::ALL[at])
}

/// Which of the model, view and projection matrices a word such as `view` or `mvp` stands for, as bits.
fn steps(word: &str) -> u8 {
    let letters = ["m", "v", "p", "mv", "vm", "wv", "vp", "pv", "mvp", "wvp", "pvm", "pmv"].contains(&word);
    match STEPS.iter().position(|row| is_among(word, row)) {
        Some(at) => 1 << at,
        None if letters => word
            .bytes()
            .fold(0, |bits, letter| bits | 1 << (usize::from(letter == b'v') + 2 * usize::from(letter == b'p'))),
        None => 0,
    }
}

pub fn hint(name: &str) -> Hint {
    let words = Words::of_member(name);
    let mut list = Vec::from_iter(words.iter().filter(|word| !is_among(word, "u g ci")));
    // In `m_projection` and `mNormal`, the letter is a prefix.
    if list.len() > 1 && list[0] == "m" && !is_among(list[1], FILLERS) {
        list.remove(0);
    }
    // `m2` is only the second matrix.
    let is_numbered = list.len() == 1 && list[0].len() == 1 && name.contains(|c: char| c.is_ascii_digit());
    if is_numbered || Words::of(name).has("light shadow texture tex bone prev previous last") {
        return Hint::default();
    }
    let is_plain = list.iter().all(|word| is_among(word, FILLERS) || steps(word) != 0);
    let spaces = Vec::from_iter(list.iter().filter_map(|word| space(word)));
    let bits = list.iter().fold(0, |bits, word| bits | steps(word));
    let ends = match spaces[..] {
        [from, .., to] if words.has("to") => (from, to),
        [to, .., from] if words.has("from") => (from, to),
        _ if bits == 0 => return Hint::default(),
        _ => (Space::ALL[bits.trailing_zeros() as usize], Space::ALL[bits.ilog2() as usize + 1]),
    };
    let is_inverse = words.has("inverse inv inverted") && !words.has("transpose transposed trans");
    let (from, to) = if is_inverse { (ends.1, ends.0) } else { ends };
    Hint { from: Some(from), to: Some(to), is_plain }
}
