//! Some of a file's text as TOML, with the place of every value.

use super::{FORMAT, Problem, Source};
use std::{borrow::Cow, fmt::Display, ops::Range};
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};
use toml_parser::lexer::{Token, TokenKind};

/// The most words, numbers and marks in one part. Each may take hundreds of bytes to parse.
const MAX_TOKENS: usize = 3_000_000;
/// This many blanks, line ends and comments take as much as one of those.
const BLANKS_A_TOKEN: usize = 6;

pub(super) type Node<'a> = Spanned<DeValue<'a>>;

/// A TOML document made from a file. Its problems name the file's own lines.
pub(super) struct Part<'a> {
    file: &'a Source,
    pub text: Cow<'a, str>,
    /// From each of these offsets in the text, it goes on at that offset in the file.
    joints: Vec<(usize, usize)>,
}

impl<'a> Part<'a> {
    pub fn whole(file: &'a Source) -> Self {
        Self::of_sections(file, 0..file.text.len())
    }

    pub fn of_sections(file: &'a Source, bytes: Range<usize>) -> Self {
        Self { file, joints: vec![(0, bytes.start)], text: file.text[bytes].into() }
    }

    /// Some of the entries between the brackets of the list `name`.
    pub fn of_list(file: &'a Source, name: &str, bytes: Range<usize>) -> Self {
        let joints = vec![(0, 0), (name.len() + 2, bytes.start)];
        Self { file, joints, text: format!("{name}=[{}]", &file.text[bytes]).into() }
    }

    /// All but the `gaps`, which are in order.
    pub fn without(file: &'a Source, gaps: impl Iterator<Item = Range<usize>>) -> Self {
        let (mut text, mut joints, mut from) = (String::new(), Vec::new(), 0);
        let end = file.text.len();
        for gap in gaps.chain(std::iter::once(end..end)) {
            joints.push((text.len(), from));
            text += &file.text[from..gap.start];
            from = gap.end;
        }
        Self { file, joints, text: text.into() }
    }

    pub fn problem_at(&self, offset: usize, cause: impl Display) -> Problem {
        self.file.problem_at(self.offset_in_file(offset), cause)
    }

    pub fn offset_in_file(&self, offset: usize) -> usize {
        let (here, there) = self.joints[self.joints.partition_point(|&(here, _)| here <= offset) - 1];
        there + offset - here
    }

    pub fn parse(&self) -> Result<Node<'_>, Problem> {
        // An editor that is halfway through saving leaves an empty file, which is valid TOML.
        if self.text.trim().is_empty() {
            return Err(self
                .problem_at(0, "the file is empty")
                .hint("put its contents back and save it again"));
        }
        if self.text.len() > MAX_TOKENS
            && let Some(extra) = self.token_past_limit()
        {
            // One unclosed bracket makes all that follows one entry, and is the better thing to say.
            let start = &self.text[..self.text.floor_char_boundary(MAX_TOKENS / 3)];
            let start = &start[..start.rfind('\n').unwrap_or(0)];
            if let Err(error) = DeTable::parse(start)
                && error.span().is_some_and(|span| span.end < start.trim_end().len())
            {
                return Err(self.syntax_problem(&error));
            }
            let cause = format!(
                "there are more than {} million words, numbers and marks here",
                MAX_TOKENS / 1_000_000
            );
            return Err(self
                .problem_at(extra.span().start(), cause)
                .hint("only a level's lists of lines, bricks and balls may be longer than that"));
        }
        let table = DeTable::parse(&self.text).map_err(|error| self.syntax_problem(&error))?;
        let root = Spanned::new(0..0, DeValue::Table(table.into_inner()));
        if let Some(format) = child(&root, "format")
            && let Some(version) = number(format).filter(|&version| version > f64::from(FORMAT))
        {
            let cause = format!("format {version} is newer than this Bankshot, which reads format {FORMAT}");
            return Err(self.problem_at(format.span().start, cause).hint("update Bankshot"));
        }
        Ok(root)
    }

    fn syntax_problem(&self, error: &toml::de::Error) -> Problem {
        let problem = self.problem_at(error.span().map_or(0, |span| span.start), error.message());
        let line = problem.excerpt.as_ref().map_or("", |excerpt| &excerpt.text);
        let hint = match line.strip_prefix("[[").and_then(|heading| heading.split_once("]]")) {
            _ if !error.message().contains("duplicate key") => self.likely_slip(line).into(),
            Some((name, _)) => format!(
                "a list is either one `{name} = [...]` or a `[[{name}]]` section for each entry, and this file has begun it another way"
            ),
            None => "this name is given earlier too; keep one of the two".into(),
        };
        problem.hint(hint)
    }

    fn token_past_limit(&self) -> Option<Token> {
        let mut blanks = 0;
        toml_parser::Source::new(&self.text).lex().find(|token| {
            let is_blank =
                matches!(token.kind(), TokenKind::Whitespace | TokenKind::Newline | TokenKind::Comment);
            blanks += if is_blank { 1 } else { BLANKS_A_TOKEN };
            blanks > MAX_TOKENS * BLANKS_A_TOKEN
        })
    }

    /// What to try for a `line` that is not TOML.
    fn likely_slip(&self, line: &str) -> &'static str {
        let is_decimal_comma =
            |three: &[u8]| three[0].is_ascii_digit() && three[1] == b',' && three[2].is_ascii_digit();
        if line.chars().any(|character| character.is_whitespace() && !character.is_ascii()) {
            "this line has a space that is not an ordinary one, as text pasted from a web page may"
        } else if line.contains(['“', '”', '‘', '’']) {
            "use straight quotes, not curly ones"
        } else if self.file.text.contains('\r') && !self.file.text.contains('\n') {
            "its lines end in a carriage return alone; save it with LF or CRLF line endings"
        } else if !line.contains('[') && line.as_bytes().windows(3).any(is_decimal_comma) {
            "write decimals with a point: 0.5, not 0,5"
        } else {
            "a line is `key = value` or a `[section]`; text goes in quotes, and every bracket is closed"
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
