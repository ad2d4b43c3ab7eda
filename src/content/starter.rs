//! The files that a player who has only the binary needs to start tweaking.

use super::write_file;
use crate::format::{Level, Problem, Vocabulary};
use std::path::{Path, PathBuf};

const SAMPLE: &str = include_str!("../../assets/sample-level.toml");

/// The tuning presets, by name, as the text of their files.
pub fn presets() -> [(&'static str, &'static str); 3] {
    [
        ("moon", include_str!("../../assets/presets/moon.toml")),
        ("pinball", include_str!("../../assets/presets/pinball.toml")),
        ("weightless", include_str!("../../assets/presets/weightless.toml")),
    ]
}

/// Writes the starter files into `folder`, and returns each with whether it was written. A file
/// that the player may have changed is left alone; the schemas are always brought up to date.
pub fn write_starter_files(folder: &Path, vocabulary: &Vocabulary) -> Result<Vec<(PathBuf, bool)>, Problem> {
    let mut files = vec![
        ("tuning.toml".into(), format!("#:schema ./schemas/tuning.json\n{}", vocabulary.tuning.template())),
        ("levels/sample.toml".into(), format!("#:schema ../schemas/level.json\n{SAMPLE}")),
        ("schemas/tuning.json".into(), format!("{:#}\n", vocabulary.tuning.json_schema())),
        ("schemas/level.json".into(), format!("{:#}\n", Level::json_schema(vocabulary))),
    ];
    files.extend(presets().map(|(name, text)| (format!("presets/{name}.toml"), text.to_string())));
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
