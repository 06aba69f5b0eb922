//! Making Ctrl-C and its like wait while a file is being put in place, or a last result is printed.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Signals belong to the whole process, so this does too.
static WRITING: Mutex<()> = Mutex::new(());

/// No interrupt takes effect until the result is dropped.
pub(super) fn postpone() -> MutexGuard<'static, ()> {
    WRITING.lock().unwrap_or_else(PoisonError::into_inner)
}

type Objection = Box<dyn FnOnce() -> bool + Send>;

static OBJECTION: Mutex<Option<Objection>> = Mutex::new(None);

/// Gives the first Ctrl-C to `objects`. If it returns true, the command goes on to [`end_run`] by
/// itself, or until a second Ctrl-C.
pub fn ask_first(objects: impl FnOnce() -> bool + Send + 'static) {
    if !is_ctrl_c_ignored() {
        *OBJECTION.lock().unwrap_or_else(PoisonError::into_inner) = Some(Box::new(objects));
    }
}

#[cfg(any(unix, windows))]
fn is_objected_to() -> bool {
    OBJECTION.lock().unwrap_or_else(PoisonError::into_inner).take().is_some_and(|objects| objects())
}

/// A script's background jobs ignore it. Only Linux shows such a signal to whoever waits for it.
fn is_ctrl_c_ignored() -> bool {
    const SIGINT: u64 = 1 << 1;
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok())
        .is_some_and(|it| it & SIGINT != 0)
}

/// Ends the process as Ctrl-C does, so that a script that runs it ends too.
pub fn end_run() -> ! {
    const STATUS_CONTROL_C_EXIT: u32 = 0xc000_013a;
    #[cfg(unix)]
    {
        use nix::sys::signal::{SigSet, Signal, raise};
        let _ = SigSet::from(Signal::SIGINT).thread_unblock().and_then(|()| raise(Signal::SIGINT));
    }
    std::process::exit(if cfg!(windows) { STATUS_CONTROL_C_EXIT.cast_signed() } else { 130 })
}

/// Call it before any other thread begins, so that all of them leave the signals to this one.
#[cfg(unix)]
pub fn watch() {
    use nix::sys::signal::{SigSet, Signal, raise};

    let signals = SigSet::from_iter([Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP]);
    let pass_on = move || -> nix::Result<()> {
        loop {
            let signal = signals.wait()?;
            if signal == Signal::SIGINT && is_objected_to() {
                continue;
            }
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
    let _ = ctrlc::set_handler(|| {
        if !is_objected_to() {
            let _between_writes = postpone();
            end_run();
        }
    });
}

#[cfg(not(any(unix, windows)))]
pub fn watch() {}
