//! A file's text, and its TOML with the place of every value.

use super::{Excerpt, FORMAT, Problem};
use std::fmt::Display;
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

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

pub(super) type Node<'a> = Spanned<DeValue<'a>>;

impl Source {
    /// From text that is already decoded.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into() }
    }

    /// From a file's bytes: UTF-8, or UTF-16 with a byte order mark.
    pub fn decode(name: impl Into<String>, bytes: &[u8]) -> Result<Self, Problem> {
        let name = name.into();
        if bytes.len() as u64 > MAX_FILE_BYTES {
            let cause = format!("the file is larger than the limit of {} MB", MAX_FILE_BYTES >> 20);
            return Err(Problem::new(&name, cause).hint("is it really a level or tuning file?"));
        }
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
        let root = self.parse()?;
        Ok(entries(&root).any(|(key, value)| {
            let is_list_of_tables = value.get_ref().get(0).is_some_and(|first| first.get_ref().is_table());
            is_list_of_tables
                || ["name", "mode", "size", "tuning"].iter().any(|name| key.eq_ignore_ascii_case(name))
        }))
    }

    pub(super) fn parse(&self) -> Result<Node<'_>, Problem> {
        // An editor that is halfway through saving leaves an empty file, which is valid TOML.
        if self.text.trim().is_empty() {
            return Err(self
                .problem_at(0, "the file is empty")
                .hint("put its contents back and save it again"));
        }
        let table = DeTable::parse(&self.text).map_err(|error| {
            let problem = self.problem_at(error.span().map_or(0, |span| span.start), error.message());
            let hint = self.likely_slip(problem.excerpt.as_ref().map_or("", |excerpt| &excerpt.text));
            problem.hint(hint)
        })?;
        let root = Spanned::new(0..0, DeValue::Table(table.into_inner()));
        if let Some(format) = child(&root, "format")
            && let Some(version) = number(format).filter(|&version| version > f64::from(FORMAT))
        {
            let cause = format!("format {version} is newer than this Bankshot, which reads format {FORMAT}");
            return Err(self.problem_at(format.span().start, cause).hint("update Bankshot"));
        }
        Ok(root)
    }

    /// What to try for a `line` that is not TOML.
    fn likely_slip(&self, line: &str) -> &'static str {
        let is_decimal_comma =
            |three: &[u8]| three[0].is_ascii_digit() && three[1] == b',' && three[2].is_ascii_digit();
        if line.chars().any(|character| character.is_whitespace() && !character.is_ascii()) {
            "this line has a space that is not an ordinary one, as text pasted from a web page may"
        } else if line.contains(['“', '”', '‘', '’']) {
            "use straight quotes, not curly ones"
        } else if self.text.contains('\r') && !self.text.contains('\n') {
            "its lines end in a carriage return alone; save it with LF or CRLF line endings"
        } else if !line.contains('[') && line.as_bytes().windows(3).any(is_decimal_comma) {
            "write decimals with a point: 0.5, not 0,5"
        } else {
            "a line is `key = value` or a `[section]`; text goes in quotes, and every bracket is closed"
        }
    }

    pub(super) fn problem_at(&self, offset: usize, cause: impl Display) -> Problem {
        Problem {
            excerpt: Some(Box::new(Excerpt::at(&self.text, offset))),
            ..Problem::new(&self.name, cause)
        }
    }
}

pub(super) fn entries<'n, 'a>(node: &'n Node<'a>) -> impl Iterator<Item = (&'n str, &'n Node<'a>)> {
    node.get_ref().as_table().into_iter().flatten().map(|(key, value)| (key.get_ref().as_ref(), value))
}

/// A table's value for `key`, in any letter case.
pub(super) fn child<'n, 'a>(node: &'n Node<'a>, key: &str) -> Option<&'n Node<'a>> {
    node.get_ref()
        .get(key)
        .or_else(|| entries(node).find(|(name, _)| name.eq_ignore_ascii_case(key)).map(|(_, value)| value))
}

/// The value of an integer or a float: `8` and `8.0` are the same number.
pub(super) fn number(node: &Node) -> Option<f64> {
    match node.get_ref() {
        DeValue::Integer(integer) => Some(
            i64::from_str_radix(integer.as_str(), integer.radix())
                .map_or(f64::INFINITY, |value| value as f64),
        ),
        DeValue::Float(float) => float.as_str().parse().ok(),
        _ => None,
    }
}
