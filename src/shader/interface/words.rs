//! Splits a name into whole words, so that `exposure` has no `pos` in it and `flatten` no `atten`.

/// A name in lower case alone, such as `lightpos`, is split only if these make up all of it.
const PARTS: &str = "model view projection proj world matrix mat light position pos direction dir colour color eye \
    camera cam normal map texture tex coords coord diffuse specular spec ambient shadow inverse vertex spot power base";

#[derive(Clone, Debug, Default)]
pub struct Words(Vec<String>);

fn split_compound(mut word: &str) -> Option<Vec<&str>> {
    let mut parts = Vec::new();
    while !word.is_empty() {
        let part = PARTS.split(' ').find(|part| word.starts_with(part))?;
        word = &word[part.len()..];
        parts.push(part);
    }
    Some(parts)
}

impl Words {
    /// `uMVMatrix` has `u`, `mv` and `matrix`.
    pub fn of(name: &str) -> Self {
        let mut words = Vec::new();
        for run in name.split(|c: char| !c.is_ascii_alphabetic()).filter(|run| !run.is_empty()) {
            let is_upper = |at: usize| run.as_bytes().get(at).map(u8::is_ascii_uppercase);
            let starts_word =
                |&at: &usize| is_upper(at) == Some(true) && [at - 1, at + 1].map(is_upper).contains(&Some(false));
            let mut start = 0;
            for end in (1..run.len()).filter(starts_word).chain([run.len()]) {
                let word = run[start..end].to_ascii_lowercase();
                match split_compound(&word) {
                    Some(parts) => words.extend(parts.into_iter().map(str::to_owned)),
                    None => words.push(word),
                }
                start = end;
            }
        }
        Self(words)
    }

    /// Of the last part of a name such as `material.diffuse`.
    pub fn of_member(name: &str) -> Self {
        Self::of(name.rsplit('.').next().unwrap_or(name))
    }

    /// Whether it has one of the words of `list`, or its plural.
    pub fn has(&self, list: &str) -> bool {
        self.iter().any(|word| is_among(word, list))
    }

    /// Whether it has no word but those of `list`, and prefixes such as `u`.
    pub fn has_only(&self, list: &str) -> bool {
        self.iter().all(|word| is_among(word, list) || is_among(word, "u g f a in uniform ci"))
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }
}

pub fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|own| word == own || own.len() > 2 && word.strip_suffix('s') == Some(own))
}
