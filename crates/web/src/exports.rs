//! The functions that `web/engine/runtime.ts` calls.
//!
//! JavaScript writes an argument where [`input`] says, and text comes back through `emit`. Only
//! [`uci_search`] and [`think`] can pause, and only the other functions may be called meanwhile.
#![allow(unsafe_code)]

use std::cell::RefCell;

use rocada::internal::Embedded;

use crate::Thinker;

#[link(wasm_import_module = "rocada")]
unsafe extern "C" {
    /// JavaScript only reads the bytes, and checks that they lie in the memory.
    safe fn emit(text: *const u8, bytes: usize);
}

thread_local! {
    static INPUT: RefCell<Vec<u8>> = RefCell::default();
    static UCI: Embedded = Embedded::default();
    static THINKER: RefCell<Thinker> = RefCell::default();
}

fn send(text: impl ToString) {
    let text = text.to_string();
    emit(text.as_ptr(), text.len());
}

/// Makes room for the argument of the next call.
#[unsafe(no_mangle)]
extern "C" fn input(bytes: usize) -> *mut u8 {
    INPUT.set(vec![0; bytes]);
    INPUT.with_borrow_mut(|input| input.as_mut_ptr())
}

/// Gives JavaScript some memory for good, aligned for any use.
#[unsafe(no_mangle)]
extern "C" fn reserve(bytes: usize) -> *mut u128 {
    vec![0; bytes.div_ceil(size_of::<u128>())].leak().as_mut_ptr()
}

#[unsafe(no_mangle)]
extern "C" fn uci_send() {
    UCI.with(|uci| uci.send(&INPUT.take()));
}

#[unsafe(no_mangle)]
extern "C" fn uci_end_input() {
    UCI.with(Embedded::end_input);
}

/// Returns whether the conversation goes on.
#[unsafe(no_mangle)]
extern "C" fn uci_advance() -> bool {
    UCI.with(|uci| uci.advance(&mut |text| send(text)))
}

/// Returns whether there was anything to search.
#[unsafe(no_mangle)]
extern "C" fn uci_search() -> bool {
    UCI.with(Embedded::search)
}

#[unsafe(no_mangle)]
extern "C" fn answer() {
    send(crate::answer(&INPUT.take()));
}

#[unsafe(no_mangle)]
extern "C" fn open_games() {
    send(crate::open(&INPUT.take()));
}

#[unsafe(no_mangle)]
extern "C" fn think() {
    send(THINKER.with_borrow_mut(|thinker| thinker.think(&INPUT.take(), &mut send)));
}
