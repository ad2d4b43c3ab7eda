//! The `bankshot` program: the library's game, with nothing added.

fn main() -> std::process::ExitCode {
    bankshot::run(|_| {})
}
