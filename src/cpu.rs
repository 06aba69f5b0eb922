//! Run-time choice of the instruction set, so that one binary is fast on new CPUs and safe on old.
//!
//! Hot loops are written once, as plain Rust, and [`Cpu::run`] has the compiler build them for each
//! instruction set. All builds come from the same integer code, so their results are identical.
#![allow(unsafe_code)]

use std::sync::LazyLock;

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
    /// AVX-512 with VNNI, VBMI2 and VPOPCNTDQ, on top of [`InstructionSet::Avx2`].
    #[cfg(target_arch = "x86_64")]
    Avx512,
    /// NEON, which the portable code uses too, with the dot products of ARMv8.2.
    #[cfg(target_arch = "aarch64")]
    NeonDotProd,
}

impl Cpu {
    /// The fastest instruction set of this machine. To measure a slower one, name it in the
    /// environment's `ROCADA_CPU`.
    pub fn best() -> Self {
        static BEST: LazyLock<Cpu> = LazyLock::new(|| {
            let wanted = std::env::var("ROCADA_CPU").unwrap_or_default();
            let is_wanted = |cpu: &Cpu| format!("{:?}", cpu.0).eq_ignore_ascii_case(&wanted);
            let chosen = Cpu::available().find(is_wanted).or_else(|| Cpu::available().last());
            chosen.unwrap_or(Cpu(InstructionSet::Portable))
        });
        *BEST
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
            (InstructionSet::NeonDotProd, std::arch::is_aarch64_feature_detected!("dotprod")),
        ];
        sets.into_iter().filter_map(|(set, present)| present.then_some(Self(set)))
    }

    /// The set that `run` compiles for.
    pub fn instruction_set(self) -> InstructionSet {
        self.0
    }

    /// Runs `kernel` compiled for this instruction set.
    ///
    /// Only inlined code gains, so mark the closure and what it calls `#[inline(always)]`.
    #[inline(always)]
    pub fn run<T>(self, kernel: impl FnOnce() -> T) -> T {
        self.specialise(
            #[inline(always)]
            |_| kernel(),
        )
    }

    /// [`Cpu::run`], where `kernel` gets `self` as a constant, so that its tests of it cost nothing.
    #[inline(always)]
    pub(crate) fn specialise<T>(self, kernel: impl FnOnce(Self) -> T) -> T {
        match self.0 {
            InstructionSet::Portable => portably(kernel),
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `available` makes this value only after detecting the features.
            InstructionSet::Avx2 => unsafe { x86::with_avx2(kernel) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: as above.
            InstructionSet::Avx512 => unsafe { x86::with_avx512(kernel) },
            #[cfg(target_arch = "aarch64")]
            // SAFETY: as above.
            InstructionSet::NeonDotProd => unsafe { with_dot_products(kernel) },
        }
    }

    /// The places of the set bits and then zeros, if they fit and one instruction finds them all.
    #[inline(always)]
    pub(crate) fn places_of_ones(self, bits: u64) -> Option<[u32; 16]> {
        match bits.count_ones() {
            #[cfg(target_arch = "x86_64")]
            // SAFETY: as in `specialise`.
            ..=16 if self.0 == InstructionSet::Avx512 => Some(unsafe { x86::places_of_ones(bits) }),
            _ => None,
        }
    }
}

/// Inlined, it would make its caller save registers on the way to the other instruction sets too.
#[cfg_attr(any(target_arch = "x86_64", target_arch = "aarch64"), inline(never))]
#[cfg_attr(not(any(target_arch = "x86_64", target_arch = "aarch64")), inline(always))]
fn portably<T>(kernel: impl FnOnce(Cpu) -> T) -> T {
    kernel(Cpu(InstructionSet::Portable))
}

#[cfg(target_arch = "aarch64")]
#[target_feature(enable = "dotprod")]
fn with_dot_products<T>(kernel: impl FnOnce(Cpu) -> T) -> T {
    kernel(Cpu(InstructionSet::NeonDotProd))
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
    use std::arch::x86_64::*;

    use bytemuck::cast;

    use super::{Cpu, InstructionSet};

    pub fn has_avx2() -> bool {
        has!("avx2") && has!("fma") && has!("bmi1") && has!("bmi2") && has!("popcnt")
    }

    /// That of Ice Lake and Zen 4 on. The earlier AVX-512 CPUs slow their clock to run it.
    pub fn has_avx512() -> bool {
        let has_the_basics = has!("avx512f") && has!("avx512bw") && has!("avx512vl");
        let has_the_later = has!("avx512vnni") && has!("avx512vbmi2") && has!("avx512vpopcntdq");
        has_avx2() && has_the_basics && has_the_later
    }

    #[target_feature(enable = "avx2,fma,bmi1,bmi2,popcnt")]
    pub fn with_avx2<T>(kernel: impl FnOnce(Cpu) -> T) -> T {
        kernel(Cpu(InstructionSet::Avx2))
    }

    #[target_feature(enable = "avx2,fma,bmi1,bmi2,popcnt,avx512f,avx512bw,avx512vl")]
    #[target_feature(enable = "avx512vnni,avx512vbmi2,avx512vpopcntdq")]
    pub fn with_avx512<T>(kernel: impl FnOnce(Cpu) -> T) -> T {
        kernel(Cpu(InstructionSet::Avx512))
    }

    #[inline]
    #[target_feature(enable = "avx512vbmi2")]
    pub fn places_of_ones(bits: u64) -> [u32; 16] {
        let all: [u8; 64] = std::array::from_fn(|place| place as u8);
        let chosen = _mm512_maskz_compress_epi8(bits, cast(all));
        cast(_mm512_cvtepu8_epi32(_mm512_castsi512_si128(chosen)))
    }
}
