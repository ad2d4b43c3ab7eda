//! What is wrong with a file, and where.

use std::fmt;

/// The most characters of a line, or of a user's word, that a message quotes.
const QUOTED: usize = 100;

/// Whether a file can be used in spite of a problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// It cannot.
    Error,
    /// It can, but probably does not do what was meant.
    Warning,
}

/// The line that a problem is on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Excerpt {
    /// Counted from 1.
    pub line: usize,
    /// Counted from 1, in characters.
    pub column: usize,
    /// The line, shortened if it is long.
    pub text: String,
}

impl Excerpt {
    pub(super) fn at(text: &str, offset: usize) -> Self {
        // An error at the very end belongs to the last line that says something.
        let (before, after) = text.split_at(text.floor_char_boundary(offset.min(text.trim_end().len())));
        let head = before.rsplit('\n').next().unwrap_or_default();
        let column = head.chars().count();
        let skipped = if column < QUOTED * 3 / 4 { 0 } else { column - QUOTED / 2 };
        let tail = after.lines().next().unwrap_or_default();
        let shown: String = head.chars().chain(tail.chars()).skip(skipped).take(QUOTED + 1).collect();
        let lead = if skipped > 0 { "…" } else { "" };
        Self {
            line: before.matches('\n').count() + 1,
            column: column + 1,
            text: format!("{lead}{}", shortened(shown.trim(), QUOTED)),
        }
    }
}

/// A fault in a file. Every part is safe to print, whatever the file held.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// Error or warning.
    pub severity: Severity,
    /// The file's name.
    pub file: String,
    /// Where in it, if the problem has a place.
    pub excerpt: Option<Box<Excerpt>>,
    /// What is wrong.
    pub cause: String,
    /// What to try.
    pub hint: Option<String>,
    /// The file uses a name that is like none known here, and so is probably an extension's.
    pub needs_extension: bool,
}

impl Problem {
    /// An error in `file` as a whole.
    pub fn new(file: &str, cause: impl fmt::Display) -> Self {
        Self {
            severity: Severity::Error,
            file: printable(file),
            excerpt: None,
            cause: shortened(&cause.to_string(), 3 * QUOTED),
            hint: None,
            needs_extension: false,
        }
    }

    /// Adds what to try.
    pub fn hint(self, hint: impl fmt::Display) -> Self {
        Self { hint: Some(shortened(&hint.to_string(), 6 * QUOTED)), ..self }
    }

    /// Adds the hint for a `word` that is none of the `known`.
    pub(super) fn among<'a>(self, word: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let known: Vec<_> = known.into_iter().collect();
        let needs_extension = !known.iter().any(|name| is_slip_for(word, name));
        Self { needs_extension, ..self.hint(suggest(word, known)) }
    }

    /// Makes it a warning.
    pub fn warning(self) -> Self {
        Self { severity: Severity::Warning, ..self }
    }

    /// `file:line:column`, or the file alone.
    pub fn place(&self) -> String {
        match &self.excerpt {
            Some(excerpt) => format!("{}:{}:{}", self.file, excerpt.line, excerpt.column),
            None => self.file.clone(),
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let label = if self.severity == Severity::Error { "error" } else { "warning" };
        write!(out, "{label}: {}: {}", self.place(), self.cause)?;
        if let Some(excerpt) = &self.excerpt {
            write!(out, "\n{:>5} | {}", excerpt.line, excerpt.text)?;
        }
        self.hint.iter().try_for_each(|hint| write!(out, "\n hint: {hint}"))
    }
}

impl std::error::Error for Problem {}

/// A user's text with everything that could steer a terminal, or reorder a line, made harmless.
pub fn printable(text: &str) -> String {
    let harmless = |character: char| match character {
        '\t' | '\n' | '\r' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if character.is_control() => char::REPLACEMENT_CHARACTER,
        _ => character,
    };
    text.chars().map(harmless).collect()
}

fn shortened(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some((end, _)) => printable(&text[..end]) + "…",
        None => printable(text),
    }
}

/// A hint for a `word` that is none of the `known`: the closest, if any is close, and the whole list.
pub(super) fn suggest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<_> = known.into_iter().collect();
    match closest(word, known.iter().copied()) {
        Some(name) => format!("did you mean `{name}`? Known: {}", known.join(", ")),
        None => format!("known: {}", known.join(", ")),
    }
}

/// Whether `word` is `name` with a letter wrong, or two in a long one.
pub(super) fn is_slip_for(word: &str, name: &str) -> bool {
    let word: String = word.trim().to_lowercase().chars().take(QUOTED).collect();
    strsim::osa_distance(&word, name) <= 1 + name.len() / 7
}

/// The one of the `known` that `word` is most like, if it is much like any.
pub(crate) fn closest<'a>(word: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.to_lowercase().chars().take(QUOTED).collect();
    let scored = known.map(|name| (strsim::jaro_winkler(&word, name), name));
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|(likeness, _)| *likeness > 0.8).map(|(_, name)| name)
}
