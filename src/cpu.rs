//! Run-time choice of the instruction set, so that one binary is fast on new CPUs and safe on old.
//!
//! Hot loops are written once, as plain Rust, and [`Cpu::run`] has the compiler build them for each
//! instruction set. All builds come from the same integer code, so their results are identical.
#![allow(unsafe_code)]

/// Proof that this machine has an instruction set. Only detection makes one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cpu(InstructionSet);

/// The instruction sets that kernels are built for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InstructionSet {
    /// Whatever the build's target guarantees.
    Portable,
    /// AVX2 with FMA, BMI and POPCNT.
    #[cfg(target_arch = "x86_64")]
    Avx2,
    /// AVX-512 with VNNI, on top of [`InstructionSet::Avx2`].
    #[cfg(target_arch = "x86_64")]
    Avx512,
    /// ARM's NEON.
    #[cfg(target_arch = "aarch64")]
    Neon,
    /// NEON with the dot products of ARMv8.2.
    #[cfg(target_arch = "aarch64")]
    NeonDotProd,
}

impl Cpu {
    /// The fastest instruction set of this machine.
    pub fn best() -> Self {
        Self::available().last().unwrap_or(Self(InstructionSet::Portable))
    }

    /// Every instruction set of this machine, slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let sets = [
            (InstructionSet::Portable, true),
            #[cfg(target_arch = "x86_64")]
            (InstructionSet::Avx2, x86::has_avx2()),
            #[cfg(target_arch = "x86_64")]
            (InstructionSet::Avx512, x86::has_avx512()),
            #[cfg(target_arch = "aarch64")]
            (InstructionSet::Neon, std::arch::is_aarch64_feature_detected!("neon")),
            #[cfg(target_arch = "aarch64")]
            (InstructionSet::NeonDotProd, std::arch::is_aarch64_feature_detected!("dotprod")),
        ];
        sets.into_iter().filter_map(|(set, present)| present.then_some(Self(set)))
    }

    pub fn instruction_set(self) -> InstructionSet {
        self.0
    }

    /// Runs `kernel` compiled for this instruction set.
    ///
    /// Only inlined code gains, so mark the closure and what it calls `#[inline(always)]`.
    #[inline(always)]
    pub fn run<T>(self, kernel: impl FnOnce() -> T) -> T {
        match self.0 {
            InstructionSet::Portable => kernel(),
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `available` makes this value only after detecting the features.
            InstructionSet::Avx2 => unsafe { x86::with_avx2(kernel) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: as above.
            InstructionSet::Avx512 => unsafe { x86::with_avx512(kernel) },
            // The target itself has NEON, and the one kernel with dot products asks for them.
            #[cfg(target_arch = "aarch64")]
            InstructionSet::Neon | InstructionSet::NeonDotProd => kernel(),
        }
    }
}

/// Starts loading `value` into the cache, ahead of its use.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    prefetch_address(value);
}

/// [`prefetch`] with no check of an index. Any address will do.
#[inline(always)]
pub(crate) fn prefetch_address<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has SSE, and a prefetch changes nothing that a program can observe.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: every 64-bit ARM CPU has this hint, which changes nothing that a program can observe.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(readonly, nostack, preserves_flags));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = address;
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::is_x86_feature_detected as has;

    pub fn has_avx2() -> bool {
        has!("avx2") && has!("fma") && has!("bmi1") && has!("bmi2") && has!("popcnt")
    }

    /// Asking for VNNI also leaves out the first AVX-512 CPUs, which slow their clock to run it.
    pub fn has_avx512() -> bool {
        has_avx2() && has!("avx512f") && has!("avx512bw") && has!("avx512vl") && has!("avx512vnni")
    }

    #[target_feature(enable = "avx2,fma,bmi1,bmi2,popcnt")]
    pub fn with_avx2<T>(kernel: impl FnOnce() -> T) -> T {
        kernel()
    }

    #[target_feature(enable = "avx2,fma,bmi1,bmi2,popcnt,avx512f,avx512bw,avx512vl,avx512vnni")]
    pub fn with_avx512<T>(kernel: impl FnOnce() -> T) -> T {
        kernel()
    }
}
