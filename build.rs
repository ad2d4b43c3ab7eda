//! Copies the text assets to where the binary takes them from, and gives the Windows program its icon.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    let copy = Path::new(&env::var_os("OUT_DIR").expect("Cargo sets it")).join("assets");
    if copy.exists() {
        fs::remove_dir_all(&copy)?;
    }
    copy_toml_files(Path::new("assets"), &copy)?;
    if env::var("PROFILE").is_ok_and(|profile| profile == "debug") {
        // This build reads the files themselves, so changing one compiles nothing: see src/assets.rs.
        println!("cargo::rustc-env=BANKSHOT_ASSETS={}", env::current_dir()?.join("assets").display());
        println!("cargo::rerun-if-changed=src");
    } else {
        println!("cargo::rerun-if-changed=assets");
    }

    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        println!("cargo::rerun-if-changed=packaging/bankshot.ico");
        let mut resources = winresource::WindowsResource::new();
        resources
            .set_icon("packaging/bankshot.ico")
            .set("ProductName", "Bankshot")
            .set("FileDescription", "Bankshot");
        if let Err(error) = resources.compile() {
            println!("cargo::warning=the program will have no icon: {error}");
        }
    }
    Ok(())
}

fn copy_toml_files(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let (from, to) = (entry.path(), to.join(entry.file_name()));
        if from.is_dir() {
            copy_toml_files(&from, &to)?;
        } else if from.is_file() && from.extension().is_some_and(|extension| extension == "toml") {
            fs::copy(from, to)?;
        }
    }
    Ok(())
}
