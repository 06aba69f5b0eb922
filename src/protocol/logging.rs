//! Diagnostics on standard error, which XBoard reads as if it were standard output.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::io::{self, Write};
use std::{env, panic, process};

use super::output::comment;

const PANIC_STATUS: i32 = 101;

/// Makes comments of the log, which is silent unless `RUST_LOG` is set, and of panic messages.
pub(super) fn start() {
    if let Ok(filters) = env::var("RUST_LOG") {
        // An error means that the program has chosen a logger of its own.
        let _ = env_logger::Builder::new()
            .parse_filters(&valid_filters(&filters))
            .format(|stream, record| {
                let text = format!("{} {}: {}", record.level(), record.target(), record.args());
                stream.write_all(comment("#", &text).as_bytes())
            })
            .try_init();
    }
    panic::set_hook(Box::new(|panic| {
        let backtrace = Backtrace::capture();
        match backtrace.status() {
            BacktraceStatus::Captured => complain(&format!("{panic}\n{backtrace}")),
            _ => complain(&panic.to_string()),
        }
        // Otherwise a panic in the search would leave the client waiting for a move for ever.
        process::exit(PANIC_STATUS);
    }));
}

pub(super) fn complain(text: &str) {
    // With standard error closed there is nobody left to tell.
    let _ = io::stderr().write_all(comment("#", text).as_bytes());
}

/// Leaves out what `env_logger` would warn about in a line of its own making.
fn valid_filters(filters: &str) -> String {
    let is_valid = |filter: &&str| {
        let level = filter.split_once('=').map_or("off", |(_, level)| level.trim());
        !filter.contains('/') && level.parse::<log::LevelFilter>().is_ok()
    };
    let (valid, invalid): (Vec<_>, Vec<_>) = filters.split(',').partition(is_valid);
    for filter in invalid {
        complain(&format!("ignoring {filter} in RUST_LOG: expected LEVEL or MODULE=LEVEL"));
    }
    valid.join(",")
}
