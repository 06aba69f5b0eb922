//! The man pages and shell completions, made from the same definition as `--help`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::{Args, Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;

use super::files::{Files, Kind, Output};
use super::search_args::OptionArgs;
use super::{Arguments, Failure};

/// Print the man page
#[derive(Args)]
#[command(after_help = "Examples:
  rocada manual | man -l -
  rocada manual --into ~/.local/share/man/man1")]
pub struct Manual {
    /// Write it into this folder, along with a page for each command
    #[arg(long, value_name = "FOLDER")]
    into: Option<PathBuf>,
}

impl Manual {
    pub fn run(self) -> Result<(), Failure> {
        // The page may be read on another CPU than this one.
        let command =
            Arguments::command().version(env!("CARGO_PKG_VERSION")).disable_help_subcommand(true);
        match self.into {
            None => Ok(Man::new(command).render(&mut io::stdout())?),
            Some(folder) => write_pages(command, &folder),
        }
    }
}

fn write_pages(mut program: Command, folder: &Path) -> Result<(), Failure> {
    std::fs::create_dir_all(folder).map_err(Failure::writing(folder))?;
    let mut files = Files::new(None, &OptionArgs::default())?;
    // This gives each command its full name.
    program.build();
    let draft = |command: &Command| {
        let (page, mut text) = (Man::new(command.clone()), Vec::new());
        page.render(&mut text)?;
        let mut output = files.create(&folder.join(page.get_filename()), Kind::Manual)?;
        output.write(&String::from_utf8_lossy(&text)).map(|()| output)
    };
    let commands = program.get_subcommands().filter(|command| !command.is_hide_set());
    Output::commit_all(commands.chain([&program]).map(draft).collect::<Result<Vec<_>, _>>()?)
}

/// Print the script that lets a shell complete Rocada's arguments
#[derive(Args)]
#[command(after_help = "Example:
  source <(rocada completions bash)")]
pub struct Completions {
    shell: Shell,
}

impl Completions {
    pub fn run(self) -> Result<(), Failure> {
        // The generator panics if it cannot write, so it gets a buffer.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Arguments::command(), "rocada", &mut script);
        Ok(io::stdout().write_all(&script)?)
    }
}
