//! A file's name and text.

use super::{Excerpt, Problem, part::entries, split::Split};
use std::fmt::Display;

/// The largest file that is read.
pub const MAX_FILE_BYTES: u64 = 32 << 20;

/// The name and text of a level or tuning file.
#[derive(Clone, Debug, PartialEq)]
pub struct Source {
    /// What messages call it.
    pub name: String,
    /// What it holds.
    pub text: String,
}

impl Source {
    /// From text that is already decoded.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into() }
    }

    /// From a file's bytes: UTF-8, or UTF-16 with a byte order mark.
    pub fn decode(name: impl Into<String>, bytes: &[u8]) -> Result<Self, Problem> {
        let name = name.into();
        within_size_limit(&name, bytes)?;
        let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
        let source = Self::new(name, text);
        match source
            .text
            .find(|character| character == '\0' || (malformed && character == char::REPLACEMENT_CHARACTER))
        {
            Some(offset) => Err(source
                .problem_at(offset, "this is not UTF-8 text")
                .hint("level and tuning files are TOML text; save it as UTF-8")),
            None => Ok(source),
        }
    }

    /// Whether this is meant as a level, and not as tuning.
    pub fn is_level(&self) -> Result<bool, Problem> {
        let rest = Split::of(self)?.rest;
        let root = rest.parse()?;
        Ok(entries(&root).any(|(key, value)| {
            let is_list_of_tables = value.get_ref().get(0).is_some_and(|first| first.get_ref().is_table());
            is_list_of_tables
                || ["name", "mode", "size", "tuning"].iter().any(|name| key.eq_ignore_ascii_case(name))
        }))
    }

    pub(super) fn problem_at(&self, offset: usize, cause: impl Display) -> Problem {
        Problem {
            excerpt: Some(Box::new(Excerpt::at(&self.text, offset))),
            ..Problem::new(&self.name, cause)
        }
    }
}

pub(super) fn within_size_limit(name: &str, bytes: &[u8]) -> Result<(), Problem> {
    if bytes.len() as u64 > MAX_FILE_BYTES {
        let cause = format!("the file is larger than the limit of {} MB", MAX_FILE_BYTES >> 20);
        return Err(Problem::new(name, cause).hint("is it really the file that you meant?"));
    }
    Ok(())
}
