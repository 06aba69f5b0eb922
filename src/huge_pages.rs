//! Large tables on huge pages, where a random access costs no miss in the address cache.
#![allow(unsafe_code)]

use std::io;
use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;

use bytemuck::Zeroable;
#[cfg(not(target_family = "wasm"))]
use memmap2::MmapMut as Mapping;

/// WebAssembly has no huge pages, and there a cache line will do.
const HUGE_PAGE_BYTES: usize = if cfg!(target_family = "wasm") { 64 } else { 2 << 20 };

#[cfg(target_family = "wasm")]
type Mapping = Vec<u8>;

#[cfg(target_family = "wasm")]
fn zeroed_vec(bytes: usize) -> io::Result<Mapping> {
    let mut memory = Vec::new();
    memory.try_reserve_exact(bytes)?;
    memory.resize(bytes, 0);
    Ok(memory)
}

/// Fails unless the system would grant this much more. Most allocations abort when they are refused,
/// so whatever takes a lot asks first.
pub(crate) fn check_room(megabytes: usize) -> io::Result<()> {
    Pages::<u8>::zeroed(megabytes << 20).map(drop)
}

/// A zeroed slice that starts on a huge page. The system supplies each page at its first use.
pub struct Pages<T> {
    elements: NonNull<[T]>,
    _mapping: Mapping,
}

// SAFETY: `Pages` owns its elements alone, as a `Box<[T]>` does.
unsafe impl<T: Send> Send for Pages<T> {}
// SAFETY: as above.
unsafe impl<T: Sync> Sync for Pages<T> {}

impl<T: Zeroable> Pages<T> {
    /// Fails if the system has no room for `len` items.
    pub fn zeroed(len: usize) -> io::Result<Self> {
        const { assert!(align_of::<T>() <= HUGE_PAGE_BYTES && !std::mem::needs_drop::<T>()) };
        let bytes = len
            .checked_mul(size_of::<T>())
            .and_then(|bytes| bytes.checked_add(HUGE_PAGE_BYTES))
            .ok_or(io::ErrorKind::OutOfMemory)?;
        #[cfg(target_family = "wasm")]
        let mut mapping = zeroed_vec(bytes)?;
        #[cfg(not(target_family = "wasm"))]
        let mut mapping = Mapping::map_anon(bytes)?;
        // A refusal only leaves ordinary pages.
        #[cfg(target_os = "linux")]
        let _ = mapping.advise(memmap2::Advice::HugePage);

        let padding = mapping.as_ptr().addr().wrapping_neg() % HUGE_PAGE_BYTES;
        let first = NonNull::from(&mut mapping[padding..]).cast();
        Ok(Self { elements: NonNull::slice_from_raw_parts(first, len), _mapping: mapping })
    }
}

impl<T> Deref for Pages<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        // SAFETY: the slice is aligned, lies inside the mapping, and began as zeros, a valid `T`.
        unsafe { self.elements.as_ref() }
    }
}

impl<T> DerefMut for Pages<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`, and `&mut self` makes the borrow unique.
        unsafe { self.elements.as_mut() }
    }
}
