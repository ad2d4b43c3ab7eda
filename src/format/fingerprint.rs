//! Tells levels apart by how they play.

use super::Level;
use toml::Value;
use xxhash_rust::xxh3::Xxh3;

/// The keys that change nothing about play or medals.
const COSMETIC: [&str; 5] = ["format", "name", "author", "hint", "world"];

impl Level {
    /// A hash of everything but its words and colours, in hexadecimal.
    ///
    /// Players' records are stored under it, so a level must keep it in every release. A new key
    /// must therefore be left out of the level's TOML while it has its default.
    pub fn fingerprint(&self) -> String {
        let mut keys = toml::Table::try_from(self).expect("a level is a table");
        keys.retain(|key, _| !COSMETIC.contains(&key));
        let mut hasher = Xxh3::new();
        hash(&keys.into(), &mut hasher);
        format!("{:016x}", hasher.digest())
    }
}

/// Value by value, since how TOML is written out may change.
fn hash(value: &Value, hasher: &mut Xxh3) {
    match value {
        Value::Table(table) => {
            let mut entries: Vec<_> = table.iter().collect();
            entries.sort_by_key(|&(key, _)| key);
            for (key, value) in entries {
                hasher.update(key.as_bytes());
                hash(value, hasher);
            }
        }
        Value::Array(items) => items.iter().for_each(|item| hash(item, hasher)),
        // A file's `0.1` and the editor's are the same `f32`. Adding zero makes `-0` into `0`.
        &Value::Float(number) => hasher.update(&(number as f32 + 0.0).to_le_bytes()),
        Value::Integer(number) => hasher.update(&number.to_le_bytes()),
        &Value::Boolean(switch) => hasher.update(&[switch.into()]),
        Value::String(text) => hasher.update(text.as_bytes()),
        Value::Datetime(time) => hasher.update(time.to_string().as_bytes()),
    }
    hasher.update(b";");
}
