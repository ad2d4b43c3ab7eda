//! Modules depend one way.

use std::{fs, path::Path};

/// Each may use those before it, and none after.
const LAYERS: [&str; 21] = [
    "geometry",
    "format",
    "assets",
    "tuning",
    "physics",
    "rules",
    "autoplay",
    "replay",
    "simulation",
    "content",
    "storage",
    "stage",
    "input",
    "view",
    "audio",
    "widgets",
    "panels",
    "editor",
    "window",
    "screens",
    "cli",
];

/// The first name of each path that starts at `crate::`, in or out of braces.
fn modules_named(code: &str) -> Vec<String> {
    let mut names = Vec::new();
    for path in code.split("crate::").skip(1) {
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
    assert_eq!(modules_named("use crate::{a::{b, c}, d::E};\ncrate::f::g(h, i)"), ["a", "d", "f"]);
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
        for used in modules_named(&code) {
            let allowed = LAYERS[..=own].contains(&&*used) || (used == "prelude" && module == "rules");
            assert!(allowed, "{} uses {used}", file.path().display());
        }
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
