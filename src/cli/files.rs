//! `bankshot init` and `bankshot import`.

use super::{Context, Failure};
use crate::{
    content::{self, ImportReport},
    format::{Problem, printable},
};
use std::{
    io::{self, Write},
    path::{Path, PathBuf},
};

fn shown(path: &Path) -> String {
    printable(&path.display().to_string())
}

fn no_data_folder() -> Problem {
    Problem::new("the data folder", "this system names none").hint("give one with --data-dir")
}

pub(super) fn init(context: &Context) -> Result<(), Failure> {
    let folder = context.library.data.as_deref().ok_or_else(no_data_folder)?;
    for (path, written) in content::write_starter_files(folder, &context.extension.simulation().vocabulary())?
    {
        writeln!(
            io::stdout(),
            "{}{}",
            shown(&path),
            if written { "" } else { "  (already there, left as it is)" }
        )?;
    }
    Ok(())
}

pub(super) fn import(context: &Context, set: &Path, out: Option<PathBuf>) -> Result<(), Failure> {
    let usual =
        || Some(context.library.user_levels()?.join(content::slug(&set.file_name()?.to_string_lossy())));
    let folder = out.or_else(usual).ok_or_else(no_data_folder)?;
    let ImportReport { set, kept } = content::import_set(set, &folder)?;
    set.notes.iter().for_each(|note| say!("note: {note}"));
    set.skipped.iter().for_each(|number| say!("note: skipped level {number}, which has nothing to break"));
    kept.iter().for_each(|path| {
        say!(
            "note: kept {}, which has been edited or is from another set; --out chooses another folder",
            shown(path)
        )
    });
    Ok(writeln!(
        io::stdout(),
        "imported {} of {} levels into {}",
        set.levels.len() - kept.len(),
        set.levels.len() + set.skipped.len(),
        shown(&folder)
    )?)
}
