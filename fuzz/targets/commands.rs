//! The parsers of both protocols alone, which is far quicker than carrying the commands out.
#![no_main]

use rocada::internal::fuzzing::parse;

libfuzzer_sys::fuzz_target!(|input: &str| input.lines().for_each(parse));
