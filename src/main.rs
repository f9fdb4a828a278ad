//! The `ninefold` program: flags, files, progress and messages around the library.

mod cli;

fn main() -> std::process::ExitCode {
    cli::main()
}
