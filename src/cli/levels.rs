//! `bankshot levels`.

use super::{Context, Failure};
use crate::format::{Mode, printable};
use serde::Serialize;
use std::io::{self, BufWriter, Write};

#[derive(Serialize)]
struct Row {
    id: String,
    name: String,
    mode: Mode,
    campaign: bool,
}

pub(super) fn run(context: &Context, json: bool) -> Result<(), Failure> {
    let vocabulary = context.simulation()?.vocabulary();
    let mut rows = Vec::new();
    for entry in context.library.entries() {
        match entry.read(&vocabulary) {
            Ok(level) => rows.push(Row {
                campaign: entry.slot().is_some(),
                id: entry.id,
                name: level.name,
                mode: level.mode,
            }),
            Err(problem) if problem.needs_extension && entry.user_folder().is_some() => {}
            // One bad level does not hide the others.
            Err(problem) => say!("{}", problem.warning()),
        }
    }
    let mut out = BufWriter::new(io::stdout());
    if json {
        serde_json::to_writer(&mut out, &rows).map_err(io::Error::from)?;
        writeln!(out)?;
    } else {
        let width = rows.iter().map(|row| row.id.chars().count()).max().unwrap_or(0);
        for row in rows {
            writeln!(out, "{:width$}  {:7}  {}", printable(&row.id), row.mode.name(), printable(&row.name))?;
        }
    }
    Ok(out.flush()?)
}
