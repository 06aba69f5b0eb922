//! Chooses the network to build in: the file named by `EVALFILE`, or else the shipped one.

use std::env;
use std::path::PathBuf;

fn main() {
    println!("cargo::rerun-if-env-changed=EVALFILE");
    let chosen = env::var_os("EVALFILE").filter(|path| !path.is_empty());
    let package = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").expect("Cargo sets it"));
    let network = package.join(chosen.unwrap_or("nets/rocada.nnue".into()));
    println!("cargo::rustc-env=ROCADA_NETWORK={}", network.display());
}
