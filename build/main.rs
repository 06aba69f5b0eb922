//! Prepares what the binary has built in: the network, and the tables for two hard endings.

mod endings;
mod squares;

use std::path::PathBuf;
use std::{env, fs, io};

use endings::Ending;
use squares::{bishop, knight, queen, rook};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-env-changed=EVALFILE");
    let chosen = env::var_os("EVALFILE").filter(|path| !path.is_empty());
    let network = folder("CARGO_MANIFEST_DIR").join(chosen.unwrap_or("nets/rocada.nnue".into()));
    println!("cargo::rustc-env=ROCADA_NETWORK={}", network.display());
    println!("cargo::rerun-if-changed={}", network.display());
    // A network's file ends with its checksum.
    let checksum = fs::read(&network)?.last_chunk().map_or(0, |&bytes| u32::from_le_bytes(bytes));
    println!("cargo::rustc-env=ROCADA_NETWORK_CHECKSUM={checksum:08x}");

    // The main thread gets the 8 MiB of stack that it has elsewhere, in place of 1 or 2.
    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let is_msvc = env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|name| name == "msvc");
        let flag = if is_msvc { "/STACK:" } else { "-Wl,--stack," };
        println!("cargo::rustc-link-arg-bins={flag}{}", 8 << 20);
    }

    let solve =
        |name, ending| fs::write(folder("OUT_DIR").join(name), endings::moves_to_mate(ending));
    solve("bishop_and_knight", Ending { first: bishop, second: knight, loser_has_second: false })?;
    solve("queen_against_rook", Ending { first: queen, second: rook, loser_has_second: true })
}

fn folder(variable: &str) -> PathBuf {
    env::var_os(variable).expect("Cargo sets it").into()
}
