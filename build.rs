//! Rebuilds the game when a level is added or removed, since the binary carries them all.

fn main() {
    println!("cargo::rerun-if-changed=assets/levels");
}
