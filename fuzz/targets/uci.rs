#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    rocada_fuzz::converse("uci\nposition startpos", input, "uci\nisready", "readyok");
});
