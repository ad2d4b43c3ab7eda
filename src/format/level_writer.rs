//! Writes an edited level back into the text that it came from.

use super::{Level, Piece, Problem, Source, patch};
use serde::Serialize;
use toml::Table;
use toml_edit::{ArrayOfTables, InlineTable, Item, TableLike};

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
        Item::Value(toml_edit::Value::Array(array)) => {
            let old = array.clone();
            let one_a_line = old.to_string().contains('\n');
            array.clear();
            for edit in edits {
                let mut table: InlineTable =
                    edit.apply_to(|index| old.get(index)?.as_inline_table().cloned());
                if edit.was.is_none() {
                    table.decor_mut().set_prefix(if one_a_line { "\n  " } else { " " });
                }
                array.push_formatted(table.into());
            }
        }
        _ => {}
    }
}
