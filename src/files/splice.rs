//! Changes a few words of a text file, and keeps every other byte whatever its encoding and its line endings.

use std::ops::Range;

/// ASCII text in place of some bytes of a decoded text. An empty range inserts it.
///
/// The range starts and ends with ASCII characters, and an empty one follows one.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Splice {
    pub range: Range<usize>,
    pub text: String,
}

/// `splices` are in order, and do not overlap.
pub fn spliced(text: &str, splices: &[Splice]) -> String {
    let (mut result, mut done) = (String::with_capacity(text.len()), 0);
    for splice in splices {
        result.extend([&text[done..splice.range.start], &splice.text]);
        done = splice.range.end;
    }
    result + &text[done..]
}

/// The same change to the file's own bytes. `text` is what they decode to, with line feeds.
///
/// Decoding loses or replaces other characters, but each ASCII character of `text` is one code unit of the file, and
/// they come in the same order. Only the CR of a CRLF has none.
pub fn spliced_bytes(bytes: &[u8], text: &str, splices: &[Splice]) -> Vec<u8> {
    let (width, low) = match bytes {
        [0xff, 0xfe, ..] => (2, 0),
        [0xfe, 0xff, ..] => (2, 1),
        _ => (1, 0),
    };
    let ascii = |at: usize| {
        let unit = bytes.get(at..at + width)?;
        (unit[low].is_ascii() && (width == 1 || unit[1 - low] == 0)).then_some(unit[low])
    };
    let is_kept = |&at: &usize| ascii(at).is_some_and(|own| own != b'\r' || ascii(at + width) != Some(b'\n'));
    let in_text = text.bytes().enumerate().filter(|(_, byte)| byte.is_ascii()).map(|(at, _)| at);
    let mut places = in_text.zip((0..bytes.len()).step_by(width).filter(is_kept)).peekable();
    let mut in_file = |wanted: usize| {
        while places.next_if(|(at, _)| *at < wanted).is_some() {}
        places.peek().map_or(bytes.len(), |(_, place)| *place)
    };
    let (mut result, mut done) = (Vec::with_capacity(bytes.len()), 0);
    for Splice { range, text } in splices {
        let start = (!range.is_empty()).then(|| in_file(range.start));
        let end = in_file(range.end - 1) + width;
        result.extend(&bytes[done..start.unwrap_or(end)]);
        result.extend(text.bytes().flat_map(|byte| (0..width).map(move |at| if at == low { byte } else { 0 })));
        done = end;
    }
    result.extend(&bytes[done..]);
    result
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::{text, with_line_feeds};

    #[test]
    fn only_the_spliced_words_change_in_any_encoding() {
        let mut random = fastrand::Rng::with_seed(17);
        let words = ["x", " ", "\n", "\r\n", "\r", "é", "光", "😀", "\u{d0a}", "\u{a0d}", "\u{3100}", "§"];
        // `§` stands for bytes that are no UTF-8, as in GBK or Latin-1, and for half a surrogate pair.
        let narrow = |text: &str| {
            text.split('§').map(|part| part.as_bytes().to_vec()).collect::<Vec<_>>().join(&[0xe9, 0xb9][..])
        };
        let wide = |text: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
            let units = text.encode_utf16().map(|unit| if unit == 0xa7 { 0xd800 } else { unit });
            [0xfeff].into_iter().chain(units).flat_map(bytes).collect()
        };
        for round in 0..2000 {
            let [a, b, c] = [(); 3].map(|()| String::from_iter((0..8).map(|_| words[random.usize(..words.len())])));
            let encode = |text: String| match round % 4 {
                0 => narrow(&text),
                1 => narrow(&format!("\u{feff}{text}")),
                2 => wide(&text, u16::to_le_bytes),
                _ => wide(&text, u16::to_be_bytes),
            };
            let bytes = encode(format!("{a}0.5{b}k{c}"));
            let decoded = with_line_feeds(&text(bytes.as_slice()).unwrap()).into_owned();
            let (number, name) = (decoded.find("0.5").unwrap(), decoded.find('k').unwrap() + 1);
            let splices = [
                Splice { range: number..number + 3, text: "12.25".into() },
                Splice { range: name..name, text: " = 1".into() },
            ];
            assert_eq!(spliced_bytes(&bytes, &decoded, &splices), encode(format!("{a}12.25{b}k = 1{c}")));
            assert_eq!(spliced(&decoded, &splices), decoded.replace("0.5", "12.25").replace('k', "k = 1"));
        }
    }
}
