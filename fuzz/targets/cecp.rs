#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    rocada_fuzz::converse("new\neasy\nnopost", input, "xboard\nforce\nping 7", "pong 7");
});
