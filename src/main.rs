//! The `rocada` program.

fn main() -> std::process::ExitCode {
    rocada::internal::main()
}
