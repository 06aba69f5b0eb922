//! What JavaScript does for a WebAssembly build, which has one thread and no files.
//!
//! `web/engine/runtime.ts` supplies these, and the clock and random numbers of WASI.
#![allow(unsafe_code)]

use std::time::Duration;

mod imports {
    #[link(wasm_import_module = "rocada")]
    unsafe extern "C" {
        pub safe fn pause(milliseconds: f64) -> bool;
        pub safe fn network_size() -> usize;
        pub fn copy_network(destination: *mut u8);
    }
}

/// Lets the event loop run, and returns whether the host wants the search to end.
///
/// It returns after `time`, or sooner if a message comes. With no time, it mostly returns at once.
pub fn pause(time: Duration) -> bool {
    imports::pause(time.as_secs_f64() * 1000.0)
}

/// Pauses until `is_done`, for at most `time`, or until the host wants the search to end.
pub fn pause_until(time: Duration, is_done: impl Fn() -> bool) {
    let began = std::time::Instant::now();
    while !is_done() && began.elapsed() < time && !pause(time.saturating_sub(began.elapsed())) {}
}

/// The network's file. It travels beside the code, so that a page can use the rules without it.
pub fn network() -> Vec<u8> {
    let mut bytes = vec![0; imports::network_size()];
    // SAFETY: the host writes as many bytes as it has just said.
    unsafe { imports::copy_network(bytes.as_mut_ptr()) };
    bytes
}
