//! What the engine calls itself.

use std::sync::LazyLock;

use crate::cpu::Cpu;

/// For CECP, whose clients show it in little room.
pub(super) fn short_name(elo: Option<i32>) -> String {
    with_rating(env!("CARGO_PKG_VERSION"), elo)
}

/// For UCI.
pub(super) fn long_name(elo: Option<i32>) -> String {
    with_rating(full_version(), elo)
}

fn with_rating(version: &str, elo: Option<i32>) -> String {
    let rating = elo.map(|elo| format!(" ({elo} Elo)")).unwrap_or_default();
    format!("Rocada {version}{rating}")
}

/// The version, the instruction set in use, and the checksum of the built-in network.
pub(crate) fn full_version() -> &'static str {
    static VERSION: LazyLock<String> = LazyLock::new(|| {
        let instructions = format!("{:?}", Cpu::best().instruction_set()).to_lowercase();
        let (version, network) = (env!("CARGO_PKG_VERSION"), env!("ROCADA_NETWORK_CHECKSUM"));
        format!("{version} {instructions} net-{network}")
    });
    &VERSION
}
