//! Numbers as other locales and C libraries print them.

/// The numbers in `text`, up to a comment, of which `expected` are wanted. The error is a word that is no number.
pub fn respell_all(text: &[u8], expected: usize) -> Result<Vec<String>, String> {
    let comment = (0..text.len()).find(|&at| text[at] == b'#' && !is_old_microsoft_nan(&text[at..]));
    let text = String::from_utf8_lossy(&text[..comment.unwrap_or(text.len())]);
    let mut words: Vec<&str> = text.split(|c: char| c.is_whitespace() || c.is_control() || c == ';').collect();
    words.retain(|word| !matches!(*word, "" | ","));
    // A comma parts numbers only where it cannot be a decimal comma.
    if let [list] = words[..]
        && expected > 1
        && (list.contains('.') || list.matches(',').count() + 1 == expected.max(3))
    {
        words = list.split_terminator(',').collect();
    }
    words.into_iter().map(|word| respell(word).ok_or_else(|| super::text::shown(word.as_bytes()))).collect()
}

/// The number that `text` starts with, after any blanks, and what follows it. The error is a word that is no number.
#[inline]
pub fn take(text: &[u8]) -> Result<(f64, &[u8]), &[u8]> {
    let text = super::text::trim_start(text);
    match fast_float2::parse_partial(text) {
        Ok((number, length)) if text.get(length).is_none_or(|&next| super::text::is_blank(next)) => {
            Ok((number, &text[length..]))
        }
        _ => {
            let word = super::text::words(text).next().unwrap_or_default();
            let number = str::from_utf8(word).ok().and_then(respell).and_then(|own| own.parse().ok());
            number.map(|number| (number, &text[word.len()..])).ok_or(word)
        }
    }
}

pub fn parse(word: &[u8]) -> Option<f32> {
    respell(str::from_utf8(word).ok()?)?.parse().ok().filter(|number: &f32| number.is_finite())
}

fn respell(word: &str) -> Option<String> {
    let is_number = |word: &str| word.parse::<f64>().is_ok();
    if is_number(word) {
        return Some(word.to_owned());
    }
    let word: String = word
        .trim_end_matches(',')
        .chars()
        .map(|c| match c {
            ',' => '.',
            '\u{2212}' => '-',
            c => c.to_ascii_lowercase(),
        })
        .collect();
    let unsigned = word.trim_start_matches(['-', '+']);
    if unsigned.starts_with("nan(")
        || unsigned.strip_prefix("1.").is_some_and(|rest| is_old_microsoft_nan(rest.as_bytes()))
    {
        return Some("nan".to_owned());
    }
    // Fortran writes a double's exponent with a D.
    Some(word.replace('d', "e")).filter(|word| is_number(word))
}

/// The tail of `1.#QNAN`, `-1.#IND00` and the like.
fn is_old_microsoft_nan(tail: &[u8]) -> bool {
    let word = super::text::first_word(&tail[..tail.len().min(16)]).0.to_ascii_uppercase();
    [&b"#QNAN"[..], b"#SNAN", b"#IND", b"#INF"]
        .iter()
        .any(|name| word.strip_prefix(*name).is_some_and(|padding| padding.iter().all(|byte| b"0E+-".contains(byte))))
}
