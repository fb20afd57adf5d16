//! Runs hot code with the widest instructions that this processor has, chosen at run time.
//!
//! The work is ordinary Rust, inlined into one copy for each instruction set, which the compiler then vectorises.
#![allow(unsafe_code, reason = "a function built for wider instructions can only be called after detecting them")]

use std::sync::LazyLock;

/// An instruction set that this processor is known to have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Instructions(Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
}

static WIDEST: LazyLock<Instructions> =
    LazyLock::new(|| Instructions::available().last().unwrap_or(Instructions(Kind::Portable)));

impl Instructions {
    /// The fastest set here.
    #[inline(always)]
    pub fn widest() -> Self {
        *WIDEST
    }

    /// Every set that runs here, narrowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        [
            Some(Kind::Portable),
            #[cfg(target_arch = "x86_64")]
            has_avx2().then_some(Kind::Avx2),
        ]
        .into_iter()
        .flatten()
        .map(Self)
    }

    /// Runs `work`, which must be `#[inline(always)]` all the way down to gain anything.
    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce(Self) -> R) -> R {
        match self.0 {
            Kind::Portable => portable(work),
            // SAFETY: this kind is only made after `has_avx2`.
            #[cfg(target_arch = "x86_64")]
            Kind::Avx2 => unsafe { with_avx2(work) },
        }
    }
}

#[inline(never)]
fn portable<R>(work: impl FnOnce(Instructions) -> R) -> R {
    work(Instructions(Kind::Portable))
}

#[cfg(target_arch = "x86_64")]
fn has_avx2() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt")
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn with_avx2<R>(work: impl FnOnce(Instructions) -> R) -> R {
    work(Instructions(Kind::Avx2))
}
