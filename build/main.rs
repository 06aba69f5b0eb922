//! Prepares what the binary has built in: the network, and the table for one hard mate.

mod bishop_and_knight;

use std::path::PathBuf;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-env-changed=EVALFILE");
    let chosen = env::var_os("EVALFILE").filter(|path| !path.is_empty());
    let network = folder("CARGO_MANIFEST_DIR").join(chosen.unwrap_or("nets/rocada.nnue".into()));
    println!("cargo::rustc-env=ROCADA_NETWORK={}", network.display());

    fs::write(folder("OUT_DIR").join("bishop_and_knight"), bishop_and_knight::moves_to_mate())
}

fn folder(variable: &str) -> PathBuf {
    env::var_os(variable).expect("Cargo sets it").into()
}
