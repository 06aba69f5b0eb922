//! What the engine calls itself.

use std::sync::LazyLock;

use crate::cpu::Cpu;

/// For CECP, whose clients show it in little room.
pub(super) const SHORT_NAME: &str = concat!("Rocada ", env!("CARGO_PKG_VERSION"));

/// The version, the instruction set in use, and the checksum of the built-in network.
pub(crate) fn full_version() -> &'static str {
    static VERSION: LazyLock<String> = LazyLock::new(|| {
        let instructions = format!("{:?}", Cpu::best().instruction_set()).to_lowercase();
        let (version, network) = (env!("CARGO_PKG_VERSION"), env!("ROCADA_NETWORK_CHECKSUM"));
        format!("{version} {instructions} net-{network}")
    });
    &VERSION
}
