//! Modules depend one way.

use std::{collections::BTreeMap, fs, path::Path};

/// Each may use those before it, and none after.
const LAYERS: [&str; 27] = [
    "geometry",
    "format",
    "assets",
    "tuning",
    "physics",
    "interpolation",
    "rules",
    "autoplay",
    "tour",
    "replay",
    "simulation",
    "content",
    "storage",
    "field_view",
    "input",
    "view",
    "audio",
    "widgets",
    "panels",
    "screens",
    "drawing",
    "modes",
    "hud",
    "menus",
    "window",
    "game",
    "cli",
];

/// The first name of each path that starts at `root`, in or out of braces.
fn names_under(root: &str, code: &str) -> Vec<String> {
    let mut names = Vec::new();
    for path in code.split(root).skip(1) {
        let (mut depth, mut name, mut at_start) = (0, String::new(), true);
        for character in path.chars() {
            if at_start && (character.is_alphanumeric() || character == '_') {
                name.push(character);
                continue;
            }
            if !name.is_empty() {
                names.push(std::mem::take(&mut name));
                at_start = false;
            }
            depth += i32::from(character == '{') - i32::from(character == '}');
            at_start |= character == ',' && depth == 1;
            if depth == 0 {
                break;
            }
        }
    }
    names
}

#[test]
fn no_module_uses_a_later_one() {
    assert_eq!(names_under("crate::", "use crate::{a::{b, c}, d::E};\ncrate::f::g(h, i)"), ["a", "d", "f"]);
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for file in walkdir::WalkDir::new(&source).into_iter().flatten().filter(|file| file.file_type().is_file())
    {
        let module = file.path().strip_prefix(&source).unwrap().with_extension("");
        let module = module.iter().next().unwrap().to_str().unwrap();
        if ["lib", "main", "prelude"].contains(&module) {
            continue;
        }
        let own = LAYERS
            .iter()
            .position(|layer| *layer == module)
            .unwrap_or_else(|| panic!("{module} has no layer"));
        let text = fs::read_to_string(file.path()).unwrap();
        let code: String = text.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
        for used in names_under("crate::", &code) {
            let allowed = LAYERS[..=own].contains(&&*used) || (used == "prelude" && module == "rules");
            assert!(allowed, "{} uses {used}", file.path().display());
        }
        assert!(
            module != "modes" || !code.contains("modes::") && !code.contains("super::super"),
            "one mode uses another"
        );
        // Cargo would build the game again whenever that file changed.
        assert!(!code.contains("include_str!(\"../"), "{} should use assets.rs", file.path().display());
        if own <= 1 {
            assert!(
                !["bevy::prelude", "bevy::ecs", "std::fs"].iter().any(|impure| code.contains(impure)),
                "{} is not pure",
                file.path().display()
            );
        }
    }
}

#[test]
fn the_files_of_a_mode_or_of_the_screens_never_use_each_other_in_a_circle() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let modes = fs::read_dir(source.join("modes"))
        .unwrap()
        .flatten()
        .map(|mode| mode.path())
        .filter(|path| path.is_dir());
    let mut links = 0;
    for folder in modes.chain(["screens", "drawing", "menus", "hud"].map(|name| source.join(name))) {
        let index = fs::read_to_string(folder.join("mod.rs")).unwrap();
        // A name is a file's own, or one that `mod.rs` passes on from a file.
        let file_of = |name: String| {
            let passes_on = |item: &&str| {
                item.split(|letter: char| !letter.is_alphanumeric() && letter != '_').any(|word| word == name)
            };
            let item =
                index.split("pub use ").skip(1).filter_map(|item| item.split(';').next()).find(passes_on);
            item.map_or(name.clone(), |item| item.split("::").next().unwrap().into())
        };
        let mut uses = BTreeMap::<String, Vec<String>>::new();
        for file in fs::read_dir(&folder).unwrap().flatten() {
            let names = names_under("super::", &fs::read_to_string(file.path()).unwrap());
            links += names.len();
            uses.insert(
                file.path().file_stem().unwrap().to_str().unwrap().into(),
                names.into_iter().map(file_of).collect(),
            );
        }
        while let Some(leaf) = uses.iter().find(|(_, used)| used.iter().all(|file| !uses.contains_key(file)))
        {
            uses.remove(&leaf.0.clone());
        }
        assert!(uses.is_empty(), "{}: {uses:?}", folder.display());
    }
    assert!(links > 50);
}
