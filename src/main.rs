//! The `ninefold` program. Its code is in the crate `cli`, so that the Python package has it too.

fn main() -> std::process::ExitCode {
    let program = std::env::current_exe().unwrap_or_else(|_| "ninefold".into());
    let arguments = std::env::args_os().skip(1).collect();
    cli::main(&cli::Invocation { code: program.clone(), program, arguments }).into()
}
