//! The `rocada` program.

fn main() -> std::process::ExitCode {
    rocada::cli::main()
}
