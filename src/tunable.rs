//! Parameters: constants, except in a build with the `tuning` feature, where each is an option.

use std::fmt;
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

pub const IS_TUNING: bool = cfg!(feature = "tuning");

/// A parameter of a tuning build. Its value is shared by the whole process.
pub struct Tunable {
    pub name: &'static str,
    pub default: i32,
    pub min: i32,
    pub max: i32,
    /// How far a tuner moves it to see a difference.
    pub step: i32,
    pub value: &'static AtomicI32,
}

impl Tunable {
    pub fn set(&self, value: i32) {
        self.value.store(value, Relaxed);
    }
}

/// A line of OpenBench's SPSA input, with its usual learning rate.
impl fmt::Display for Tunable {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { name, default, min, max, step, .. } = self;
        write!(out, "{name}, int, {default}, {min}, {max}, {step}, 0.002")
    }
}

/// Defines a function for each parameter, and `TUNABLES`, which is empty in an ordinary build.
macro_rules! parameters {
    ($(
        $(#[$doc:meta])*
        $name:ident = $value:literal in $min:literal..=$max:literal step $step:literal;
    )*) => {
        use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

        use $crate::tunable::{IS_TUNING, Tunable};

        struct Values {
            $($name: AtomicI32,)*
        }

        static VALUES: Values = Values { $($name: AtomicI32::new($value),)* };

        pub static TUNABLES: &[Tunable] = if IS_TUNING {
            &[$(
                Tunable {
                    name: stringify!($name),
                    default: $value,
                    min: $min,
                    max: $max,
                    step: $step,
                    value: &VALUES.$name,
                },
            )*]
        } else {
            &[]
        };

        $(
            const _: () = assert!($min <= $value && $value <= $max && 4 * $step <= $max - $min + 2);

            $(#[$doc])*
            #[inline(always)]
            pub fn $name() -> i32 {
                if IS_TUNING { VALUES.$name.load(Relaxed) } else { $value }
            }
        )*
    };
}

pub(crate) use parameters;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_parameter_prints_in_the_order_that_openbench_reads() {
        static VALUE: AtomicI32 = AtomicI32::new(0);
        let tunable =
            Tunable { name: "margin", default: 70, min: -30, max: 150, step: 8, value: &VALUE };
        assert_eq!(tunable.to_string(), "margin, int, 70, -30, 150, 8, 0.002");
    }
}
