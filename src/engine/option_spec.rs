//! The kinds of option, and the reading of their values from text.

use super::{Engine, OPTIONS};
use crate::tunable::Tunable;

/// A row of [`OPTIONS`].
#[derive(Clone, Copy)]
pub struct OptionSpec {
    /// As UCI declares it. CECP leaves out the spaces.
    pub name: &'static str,
    /// The values that it takes.
    pub kind: OptionKind,
    /// The protocols that list it.
    pub scope: Scope,
    setter: Setter,
}

/// The values that an option takes, by the names of UCI.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OptionKind {
    /// On or off.
    Check {
        /// The value in a new engine.
        default: bool,
    },
    /// A whole number in a range.
    Spin {
        /// The value in a new engine.
        default: i32,
        /// The least value.
        min: i32,
        /// The greatest value.
        max: i32,
    },
    /// One of several words.
    Combo {
        /// The value in a new engine.
        default: &'static str,
        /// The words, which may be given in any letter case.
        choices: &'static [&'static str],
    },
    /// The path of a file; empty by default.
    File,
    /// Paths of folders; empty by default.
    Folders,
    /// Any text; empty by default.
    Text,
    /// An action, with no value.
    Button,
}

/// Which protocols declare an option. [`Engine::set_option`] takes all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// CECP and UCI.
    Both,
    /// CECP has a command for it instead.
    Uci,
    /// UCI has no way to say what it asks for.
    Cecp,
}

/// Why an option kept its value. The text never repeats the input.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OptionError {
    /// No option has the name.
    #[error("there is no option of that name")]
    Unknown,
    /// The value does not suit the option.
    #[error("{name} takes {expected}")]
    BadValue {
        /// The option.
        name: &'static str,
        /// The values that it takes, in words.
        expected: String,
    },
    /// The machine refused the memory or the threads.
    #[error("{name} is unchanged: {reason}")]
    Unavailable {
        /// The option.
        name: &'static str,
        /// What the machine lacks.
        reason: String,
    },
}

#[derive(Clone, Copy)]
enum Setter {
    Plain(fn(&mut Engine, Setting<'_>)),
    /// Asks the machine for an amount of something, which it may refuse.
    Resource(fn(&mut Engine, usize) -> Result<(), String>),
    Tunable(&'static Tunable),
}

/// A value that suits its option: a number for a check or a spin, else text.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub number: i32,
    pub text: &'a str,
}

impl<'a> Setting<'a> {
    fn number(number: i32) -> Self {
        Self { number, text: "" }
    }

    fn text(text: &'a str) -> Self {
        Self { number: 0, text }
    }

    pub fn is_on(self) -> bool {
        self.number != 0
    }
}

impl OptionSpec {
    /// The option called `name`, whatever its case and spaces.
    pub fn find(name: &str) -> Option<&'static Self> {
        fn letters(name: &str) -> impl Iterator<Item = char> {
            name.chars().filter(|c| !c.is_whitespace()).map(|c| c.to_ascii_lowercase())
        }
        OPTIONS.iter().find(|option| letters(option.name).eq(letters(name)))
    }

    pub(super) fn set(&self, engine: &mut Engine, value: &str) -> Result<(), OptionError> {
        let name = self.name;
        let refusal = || OptionError::BadValue { name, expected: self.kind.expected() };
        let setting = self.kind.parse(value.trim()).ok_or_else(refusal)?;
        match self.setter {
            Setter::Plain(set) => set(engine, setting),
            Setter::Resource(set) => set(engine, setting.number as usize)
                .map_err(|reason| OptionError::Unavailable { name, reason })?,
            Setter::Tunable(tunable) => tunable.set(setting.number),
        }
        Ok(())
    }

    /// A new engine already has the default resources and files.
    pub(super) fn set_default(&self, engine: &mut Engine) {
        let Setter::Plain(set) = self.setter else { return };
        match self.kind {
            OptionKind::Check { default } => set(engine, Setting::number(default.into())),
            OptionKind::Spin { default, .. } => set(engine, Setting::number(default)),
            OptionKind::Combo { default, .. } => set(engine, Setting::text(default)),
            OptionKind::File | OptionKind::Folders | OptionKind::Text | OptionKind::Button => {}
        }
    }

    pub(super) const fn only(self, scope: Scope) -> Self {
        Self { scope, ..self }
    }
}

impl OptionKind {
    /// This kind with `text`, if it is a valid value, as its default.
    pub(crate) fn with_default(mut self, text: &str) -> Self {
        if let Some(Setting { number, text }) = self.parse(text) {
            match &mut self {
                Self::Check { default } => *default = number != 0,
                Self::Spin { default, .. } => *default = number,
                Self::Combo { default, choices } => {
                    *default = choices.iter().find(|&&choice| choice == text).unwrap_or(default);
                }
                Self::File | Self::Folders | Self::Text | Self::Button => {}
            }
        }
        self
    }

    fn parse(self, text: &str) -> Option<Setting<'_>> {
        let matches = |word: &&str| word.eq_ignore_ascii_case(text);
        match self {
            Self::Check { .. } => {
                let is_on = ["true", "1", "on", "yes"].iter().any(matches);
                let is_off = ["false", "0", "off", "no"].iter().any(matches);
                (is_on || is_off).then(|| Setting::number(is_on.into()))
            }
            Self::Spin { min, max, .. } => {
                text.parse().ok().filter(|number| (min..=max).contains(number)).map(Setting::number)
            }
            Self::Combo { choices, .. } => choices.iter().copied().find(matches).map(Setting::text),
            Self::File | Self::Folders => {
                // File managers copy a path in quotes, and UCI clients spell out an empty one.
                let unquoted = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
                Some(Setting::text(if matches(&"<empty>") { "" } else { unquoted.unwrap_or(text) }))
            }
            Self::Text => Some(Setting::text(text)),
            Self::Button => Some(Setting::text("")),
        }
    }

    fn expected(self) -> String {
        match self {
            Self::Check { .. } => "true or false".to_owned(),
            Self::Spin { min, max, .. } => format!("a whole number from {min} to {max}"),
            Self::Combo { choices, .. } => choices.join(" or "),
            Self::File | Self::Folders => "a path".to_owned(),
            Self::Text => "any text".to_owned(),
            Self::Button => "no value".to_owned(),
        }
    }
}

type Set = fn(&mut Engine, Setting<'_>);

pub(super) const fn option(name: &'static str, kind: OptionKind, set: Set) -> OptionSpec {
    OptionSpec { name, kind, scope: Scope::Both, setter: Setter::Plain(set) }
}

pub(super) const fn check(name: &'static str, default: bool, set: Set) -> OptionSpec {
    option(name, OptionKind::Check { default }, set)
}

pub(super) const fn spin(
    name: &'static str,
    default: i32,
    min: i32,
    max: i32,
    set: Set,
) -> OptionSpec {
    option(name, OptionKind::Spin { default, min, max }, set)
}

/// The first choice is the default.
pub(super) const fn combo(
    name: &'static str,
    choices: &'static [&'static str],
    set: Set,
) -> OptionSpec {
    option(name, OptionKind::Combo { default: choices[0], choices }, set)
}

pub(super) const fn resource(
    name: &'static str,
    default: i32,
    max: i32,
    set: fn(&mut Engine, usize) -> Result<(), String>,
) -> OptionSpec {
    let kind = OptionKind::Spin { default, min: 1, max };
    OptionSpec { name, kind, scope: Scope::Both, setter: Setter::Resource(set) }
}

pub(super) fn tunable(tunable: &'static Tunable) -> OptionSpec {
    let Tunable { name, default, min, max, .. } = *tunable;
    let kind = OptionKind::Spin { default, min, max };
    OptionSpec { name, kind, scope: Scope::Both, setter: Setter::Tunable(tunable) }
}
