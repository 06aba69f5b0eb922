//! How much memory the machine has.
//!
//! Linux grants almost any request and kills the process later, when the memory is used, so the
//! size of the hash table is checked beforehand. Other systems refuse the request itself.

use std::fs;

/// The limits of a container, in the second and the first version of control groups.
const CONTAINER_LIMITS: [&str; 2] =
    ["/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"];

/// The most that this process could have, where the system tells.
pub(super) fn megabytes() -> Option<u64> {
    let read = |path| fs::read_to_string(path).ok();
    let installed = read("/proc/meminfo").and_then(|text| installed_bytes(&text));
    let limits = CONTAINER_LIMITS.into_iter().filter_map(|path| read(path)?.trim().parse().ok());
    limits.chain(installed).min().map(|bytes: u64| bytes >> 20)
}

fn installed_bytes(meminfo: &str) -> Option<u64> {
    let total = meminfo.lines().find_map(|line| line.strip_prefix("MemTotal:"))?;
    let kilobytes: u64 = total.split_whitespace().next()?.parse().ok()?;
    Some(kilobytes << 10)
}
