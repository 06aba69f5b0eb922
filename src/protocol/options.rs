//! Declaring the engine's options to a client.

use std::collections::HashMap;

use super::output::declarable;
use crate::engine::{OPTIONS, OptionKind, OptionSpec, Scope};

/// The values that options have been set to, by name.
///
/// A client takes the declared default for the current value, and does not send what it believes
/// to be set already. So a value from `--option` has to be declared as the default.
#[derive(Debug, Default)]
pub(super) struct Declarations(HashMap<&'static str, String>);

impl Declarations {
    /// Remembers a value that the engine has accepted.
    pub fn record(&mut self, name: &str, value: &str) {
        if let Some(option) = OptionSpec::find(name) {
            self.0.insert(option.name, value.trim().to_owned());
        }
    }

    pub fn is_set(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub fn cecp(&self) -> impl Iterator<Item = String> {
        OPTIONS.iter().filter(|option| option.scope != Scope::Uci).map(|option| {
            let (kind, path) = self.current(option);
            let control = match kind {
                OptionKind::Check { default } => format!("check {}", u8::from(default)),
                OptionKind::Spin { default, min, max } => format!("spin {default} {min} {max}"),
                OptionKind::Combo { default, choices } => {
                    let star = |choice| if choice == default { "*" } else { "" };
                    let choices: Vec<_> =
                        choices.iter().map(|&to| [star(to), to].concat()).collect();
                    format!("combo {}", choices.join(" /// "))
                }
                OptionKind::File => format!("file {path}"),
                OptionKind::Folders => format!("path {path}"),
                OptionKind::Text => format!("string {path}"),
                OptionKind::Button => "button".to_owned(),
            };
            // python-chess takes only the first word for the name.
            format!("feature option=\"{} -{control}\"", option.name.replace(' ', ""))
        })
    }

    pub fn uci(&self) -> impl Iterator<Item = String> {
        OPTIONS.iter().filter(|option| option.scope != Scope::Cecp).map(|option| {
            let (kind, path) = self.current(option);
            let control = match kind {
                OptionKind::Check { default } => format!("check default {default}"),
                OptionKind::Spin { default, min, max } => {
                    format!("spin default {default} min {min} max {max}")
                }
                OptionKind::Combo { default, choices } => {
                    format!("combo default {default} var {}", choices.join(" var "))
                }
                OptionKind::File | OptionKind::Folders | OptionKind::Text => {
                    format!("string default {}", if path.is_empty() { "<empty>" } else { path })
                }
                OptionKind::Button => "button".to_owned(),
            };
            format!("option name {} type {control}", option.name)
        })
    }

    /// The option's kind with its current value as the default, and that value as text.
    fn current(&self, option: &OptionSpec) -> (OptionKind, &str) {
        match self.0.get(option.name) {
            Some(value) => (option.kind.with_default(value), declarable(value)),
            None => (option.kind, ""),
        }
    }
}
