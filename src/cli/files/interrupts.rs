//! Making Ctrl-C and its like wait while a file is being put in place.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Signals belong to the whole process, so this does too.
static WRITING: Mutex<()> = Mutex::new(());

/// No interrupt takes effect until the result is dropped.
pub(super) fn postpone() -> MutexGuard<'static, ()> {
    WRITING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Call it before any other thread begins, so that all of them leave the signals to this one.
#[cfg(unix)]
pub fn watch() {
    use nix::sys::signal::{SigSet, Signal, raise};

    let signals = SigSet::from_iter([Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP]);
    let pass_on = move || -> nix::Result<()> {
        loop {
            let signal = signals.wait()?;
            let _between_writes = postpone();
            // It does what it would have done: end the process, reach a handler, or nothing.
            raise(signal)?;
            signals.thread_unblock()?;
            signals.thread_block()?;
        }
    };
    if signals.thread_block().is_ok() && std::thread::Builder::new().spawn(pass_on).is_err() {
        let _ = signals.thread_unblock();
    }
}

/// A handler that is set later, as that of `play` is, comes before this one.
#[cfg(windows)]
pub fn watch() {
    const STATUS_CONTROL_C_EXIT: u32 = 0xc000_013a;
    let _ = ctrlc::set_handler(|| {
        let _between_writes = postpone();
        std::process::exit(STATUS_CONTROL_C_EXIT.cast_signed());
    });
}

#[cfg(not(any(unix, windows)))]
pub fn watch() {}
