//! Writes an edited level back into the text that it came from.

use super::{Level, Piece, Problem, Source, patch};
use serde::Serialize;
use toml::Table;
use toml_edit::{Array, ArrayOfTables, InlineTable, Item, RawString, TableLike};

fn table_of(value: &impl Serialize) -> Table {
    Table::try_from(value).expect("every part of a level is a table")
}

impl Level {
    /// The text of `source`, which holds this level, changed only as far as it must be to hold
    /// `header`'s settings and `pieces`. Each piece comes with its place in this level's list of its
    /// sort, if it had one.
    pub fn rewrite<'a>(
        &self,
        source: &Source,
        header: &Level,
        pieces: impl Iterator<Item = (Option<usize>, &'a Piece)> + Clone,
    ) -> Result<String, Problem> {
        let (old_header, old_pieces) = self.clone().into_pieces();
        patch::rewrite(source, |document| {
            patch::apply(document, &table_of(&old_header), &table_of(header), true);
            for key in Piece::KEYS {
                let old: Vec<_> = old_pieces.iter().filter(|piece| piece.key() == key).collect();
                let wanted = pieces.clone().filter(|(_, piece)| piece.key() == key);
                let edits: Vec<_> = wanted
                    .map(|(origin, new)| Edit {
                        was: origin.and_then(|index| Some((index, *old.get(index)?))),
                        new,
                    })
                    .collect();
                let name = patch::spelling(document, key);
                if edits.is_empty() && !old.is_empty() {
                    document.remove(&name);
                } else if !edits.is_empty() {
                    rewrite_list(document.entry(&name).or_insert(ArrayOfTables::new().into()), &edits);
                }
            }
            // A file with no key at all would not open again.
            if document.is_empty() {
                document.insert("format", toml_edit::value(i64::from(super::FORMAT)));
            }
        })
    }

    /// The level as a short file of its own, after the comments in `preface`.
    pub fn to_toml(&self, preface: &str) -> String {
        let (header, pieces) = self.clone().into_pieces();
        let blank = Source::new("", format!("{preface}format = {}\n", super::FORMAT));
        Self::default()
            .rewrite(&blank, &header, pieces.iter().map(|piece| (None, piece)))
            .expect("a preface is only comments")
    }
}

struct Edit<'a> {
    was: Option<(usize, &'a Piece)>,
    new: &'a Piece,
}

impl Edit<'_> {
    fn apply_to<T: TableLike + Default>(&self, original: impl Fn(usize) -> Option<T>) -> T {
        if let Some((index, old)) = self.was
            && old == self.new
            && let Some(table) = original(index)
        {
            return table;
        }
        let kept = self.was.and_then(|(index, old)| Some((original(index)?, table_of(old))));
        let (mut table, old) = kept.unwrap_or_default();
        patch::apply(&mut table, &old, &table_of(self.new), false);
        table
    }
}

/// A list stays in the form in which it was typed: `[[sections]]`, or `[{ inline }, { tables }]`.
fn rewrite_list(list: &mut Item, edits: &[Edit]) {
    match list {
        Item::ArrayOfTables(tables) => {
            *tables = edits.iter().map(|edit| edit.apply_to(|index| tables.get(index).cloned())).collect()
        }
        Item::Value(toml_edit::Value::Array(array)) => rewrite_inline_list(array, edits),
        _ => {}
    }
}

/// TOML gives a comment after a comma to the next entry. Here it stays with the one on its line.
fn rewrite_inline_list(array: &mut Array, edits: &[Edit]) {
    let old = array.clone();
    let text = |raw: Option<&RawString>| raw.and_then(RawString::as_str).unwrap_or_default().to_owned();
    // The blanks and comments before each entry, and before the closing bracket.
    let mut gaps: Vec<_> = old.iter().map(|entry| text(entry.decor().prefix())).collect();
    let after_last =
        old.iter().last().filter(|_| !old.trailing_comma()).map(|entry| text(entry.decor().suffix()));
    let bare_last = after_last.as_ref().map(|_| old.len() - 1);
    gaps.push(after_last.unwrap_or_default() + &text(Some(old.trailing())));
    // Each as the end of the line before, and the rest.
    let gaps: Vec<_> = gaps.iter().map(|gap| gap.split_at(gap.find('\n').unwrap_or(0))).collect();
    let last_line = gaps[..old.len()].iter().rev().find_map(|(_, rest)| Some(&rest[rest.rfind('\n')?..]));

    array.clear();
    let mut line_end = gaps[0].0;
    // A comment runs to the end of its line, so only a new line can follow one.
    let joined = |line_end: &str, rest: &str| match line_end.contains('#') && !rest.starts_with('\n') {
        true => format!("{line_end}{}", last_line.unwrap_or("\n")),
        false => format!("{line_end}{rest}"),
    };
    for edit in edits {
        let index = edit.was.map(|(index, _)| index).filter(|&index| index < old.len());
        let mut table: InlineTable = edit.apply_to(|index| old.get(index)?.as_inline_table().cloned());
        table
            .decor_mut()
            .set_prefix(joined(line_end, index.map_or(last_line.unwrap_or(" "), |index| gaps[index].1)));
        if index.is_none() || index == bare_last {
            table.decor_mut().set_suffix("");
        }
        line_end = index.map_or("", |index| gaps[index + 1].0);
        array.push_formatted(table.into());
    }
    array.set_trailing(joined(line_end, gaps[old.len()].1));
}
