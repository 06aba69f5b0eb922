use std::process::ExitCode;

free_functions! { rocada::cli:
    fn main() -> ExitCode;
}

free_functions! { rocada::protocol:
    fn serve(options: &[(String, String)]) -> ExitCode;
}
