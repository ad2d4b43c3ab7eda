//! The files that a player who has only the binary needs to start tweaking.

use super::write_file;
use crate::{
    assets,
    format::{Level, Problem, Source, Vocabulary},
};
use std::path::{Path, PathBuf};

/// The names of the tuning presets.
pub const PRESETS: [&str; 3] = ["moon", "pinball", "weightless"];

/// The file of one of the [`PRESETS`].
pub fn preset(name: &str) -> Result<Source, Problem> {
    assets::read(&format!("presets/{name}.toml"))
}

/// Writes the starter files into `folder`, and returns each with whether it was written. A file
/// that the player may have changed is left alone; the schemas are always brought up to date.
pub fn write_starter_files(folder: &Path, vocabulary: &Vocabulary) -> Result<Vec<(PathBuf, bool)>, Problem> {
    let sample = assets::read("sample-level.toml")?.text;
    let mut files = vec![
        ("tuning.toml".into(), format!("#:schema ./schemas/tuning.json\n{}", vocabulary.tuning.template())),
        ("levels/sample.toml".into(), format!("#:schema ../schemas/level.json\n{sample}")),
        ("schemas/tuning.json".into(), format!("{:#}\n", vocabulary.tuning.json_schema())),
        ("schemas/level.json".into(), format!("{:#}\n", Level::json_schema(vocabulary))),
    ];
    for name in PRESETS {
        files.push((format!("presets/{name}.toml"), preset(name)?.text));
    }
    let write = |(name, text): (String, String)| {
        let path = folder.join(&name);
        let wanted = name.ends_with(".json") || !path.exists();
        if wanted {
            write_file(&path, text.as_bytes())?;
        }
        Ok((path, wanted))
    };
    files.into_iter().map(write).collect()
}
