//! A tag pair, in the ways that files have it.

/// A name and a value, such as `[White "Tal"]`. [`Game::tag`](super::Game::tag) reads one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tag {
    pub(crate) name: String,
    /// As it stands between the quotes. Many programs escape nothing, so it is written back as is.
    pub(super) escaped_value: String,
}

impl Tag {
    /// Escapes any quotes and backslashes in `value`.
    pub fn new(name: &str, value: &str) -> Self {
        let escaped_value = value.replace('\\', r"\\").replace('"', r#"\""#);
        Self { name: name.to_owned(), escaped_value }
    }

    pub(crate) fn value(&self) -> String {
        let pieces = self.escaped_value.split(r"\\").map(|piece| piece.replace(r#"\""#, "\""));
        pieces.collect::<Vec<_>>().join(r"\")
    }

    pub(super) fn find(tags: &[Self], name: &str) -> Option<String> {
        tags.iter().find(|tag| tag.name.eq_ignore_ascii_case(name)).map(Self::value)
    }

    pub(super) fn parse_quoted(written: &str) -> Option<Self> {
        let (name, value) = inside(written)?.strip_suffix(is_quote)?.split_once(is_quote)?;
        // Other programs read a name only if it is one word.
        let name: String = name.split_whitespace().collect();
        (!name.is_empty()).then(|| Self { name, escaped_value: value.to_owned() })
    }

    /// `[White Tal]` or `[White 'Tal']`.
    pub(super) fn parse_unquoted(written: &str) -> Option<Self> {
        const SINGLE_QUOTES: [char; 3] = ['\'', '‘', '’'];
        let (name, value) = inside(written)?.split_once(char::is_whitespace)?;
        let is_name = name.starts_with(|first: char| first.is_ascii_alphabetic())
            && name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
        let value = value.trim_start();
        let bare = value.strip_prefix(SINGLE_QUOTES).and_then(|it| it.strip_suffix(SINGLE_QUOTES));
        (is_name && !value.contains(is_quote)).then(|| Self::new(name, bare.unwrap_or(value)))
    }
}

pub(super) fn is_quote(character: char) -> bool {
    matches!(character, '"' | '“' | '”')
}

fn inside(written: &str) -> Option<&str> {
    Some(written.trim_end().strip_prefix('[')?.strip_suffix(']')?.trim())
}
