//! Cuts a large level into parts that are each a TOML document.
//!
//! Parsed whole, TOML takes a hundred times its size in memory. Part by part it takes next to none,
//! and the parts can be read on every core.

use super::{MAX_BALLS, MAX_PIECES, Problem, Source, part::Part};
use std::ops::Range;
use toml_parser::lexer::{Token, TokenKind};

/// A part is about this many bytes long, and a file that is no longer stays whole.
const PART_BYTES: usize = 32 << 10;
/// The lists that can be long, and how long.
const LISTS: [(&str, usize); 3] = [("line", MAX_PIECES), ("brick", MAX_PIECES), ("ball", MAX_BALLS)];

/// A file as its `rest`, and `batches` of the first entries of its lists.
///
/// The last entry of each list stays in the rest, where any clash with another key then shows.
pub(super) struct Split<'a> {
    pub rest: Part<'a>,
    pub batches: Vec<Part<'a>>,
}

/// A `[[section]]` of a list, or one of its `{ inline tables },`.
struct Entry {
    list: usize,
    bytes: Range<usize>,
    inline: bool,
}

impl<'a> Split<'a> {
    pub fn of(file: &'a Source) -> Result<Self, Problem> {
        let entries = if file.text.len() > PART_BYTES { movable_entries(file)? } else { Vec::new() };
        let mut batches: Vec<Entry> = Vec::new();
        for entry in entries {
            match batches.last_mut() {
                Some(batch) if batch.bytes.end == entry.bytes.start && batch.bytes.len() < PART_BYTES => {
                    batch.bytes.end = entry.bytes.end
                }
                _ => batches.push(entry),
            }
        }
        let part = |Entry { list, bytes, inline }: &Entry| match inline {
            true => Part::of_list(file, LISTS[*list].0, bytes.clone()),
            false => Part::of_sections(file, bytes.clone()),
        };
        Ok(Self {
            rest: Part::without(file, batches.iter().map(|batch| batch.bytes.clone())),
            batches: batches.iter().map(part).collect(),
        })
    }
}

/// Every entry of the long lists but the last of each.
fn movable_entries(file: &Source) -> Result<Vec<Entry>, Problem> {
    let mut entries = find_entries(&file.text);
    for (list, (name, most)) in LISTS.into_iter().enumerate() {
        if let Some(extra) = entries.iter().filter(|entry| entry.list == list).nth(most) {
            let start = extra.bytes.end - file.text[extra.bytes.clone()].trim_start().len();
            let cause = format!("the level has more than {most} {name}s");
            return Err(file.problem_at(start, cause).hint("split it into several levels"));
        }
        if let Some(last) = entries.iter().rposition(|entry| entry.list == list) {
            entries.remove(last);
        }
    }
    Ok(entries)
}

/// Finds them by brackets alone. It stops at a heading that may clash with theirs, and leaves that to the parser.
fn find_entries(text: &str) -> Vec<Entry> {
    use TokenKind::*;
    let name_of = |token: &Token| text[token.span().start()..token.span().end()].trim_matches(['"', '\'']);
    let list_named =
        |token: &Token| LISTS.iter().position(|(list, _)| list.eq_ignore_ascii_case(name_of(token)));
    let mut spellings = [None; LISTS.len()];
    let (mut entries, mut open) = (Vec::new(), None::<Entry>);
    // The first few tokens of a line outside all brackets, and how deep in brackets the text is.
    let (mut line, mut depth, mut has_sections) = (Vec::<Token>::new(), 0usize, false);
    for token in toml_parser::Source::new(text).lex().filter(|token| token.kind() != Whitespace) {
        let (kind, end) = (token.kind(), token.span().end());
        match kind {
            LeftSquareBracket | LeftCurlyBracket => depth += 1,
            RightSquareBracket | RightCurlyBracket => depth = depth.saturating_sub(1),
            Newline if depth == 0 => {
                line.clear();
                continue;
            }
            _ => {}
        }
        let mut close = |open: &mut Option<Entry>, end| {
            entries.extend(open.take().map(|entry| Entry { bytes: entry.bytes.start..end, ..entry }))
        };
        if let Some(&Entry { list, inline: true, bytes: Range { start, .. } }) = open.as_ref()
            && (depth == 0 || (depth == 1 && kind == Comma))
        {
            // What comes before the closing bracket is counted, and never moved.
            if depth == 1 || text[start..end].contains('{') {
                close(&mut open, if depth == 1 { end } else { start });
            }
            open = (depth == 1).then_some(Entry { list, bytes: end..end, inline: true });
        }
        if line.len() == 4 {
            continue;
        }
        line.push(token);
        match line[..] {
            [_] if kind == LeftSquareBracket => {
                has_sections = true;
                close(&mut open, token.span().start());
            }
            [first, name] if first.kind() == LeftSquareBracket && list_named(&name).is_some() => break,
            [first, second, name, _] if [first.kind(), second.kind()] == [LeftSquareBracket; 2] => {
                let (list, start) = (list_named(&name), first.span().start());
                let mut is_odd = |list: usize| {
                    kind != RightSquareBracket
                        || *spellings[list].get_or_insert(name_of(&name)) != name_of(&name)
                };
                if name_of(&name).contains('\\') || list.is_some_and(&mut is_odd) {
                    break;
                }
                open = list.map(|list| Entry { list, bytes: start..start, inline: false });
            }
            [name, equals, _] if !has_sections && [equals.kind(), kind] == [Equals, LeftSquareBracket] => {
                open = list_named(&name).map(|list| Entry { list, bytes: end..end, inline: true });
            }
            _ => {}
        }
    }
    entries.extend(open.map(|entry| Entry { bytes: entry.bytes.start..text.len(), ..entry }));
    entries
}
