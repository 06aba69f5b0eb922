//! A program that names every public item of the released commit, dd5f748, with its type.
//!
//! The test is that it compiles. If it does not, programs written against the release break too:
//! change the library, and leave these files alone until the next release.
#![allow(dead_code, deprecated)]

/// These can be called with such arguments, and give such a result.
macro_rules! functions {
    ($owner:ty: $(fn $name:ident$(<$life:lifetime>)?($($arg:ident: $ty:ty),*) $(-> $out:ty)?;)*) => {
        $(const _: () = {
            fn call$(<$life>)?($($arg: $ty),*) $(-> $out)? {
                <$owner>::$name($($arg),*)
            }
        };)*
    };
}

/// The same, in a constant.
macro_rules! const_functions {
    ($owner:ty: $(fn $name:ident($($arg:ident: $ty:ty),*) $(-> $out:ty)?;)*) => {
        $(const _: () = {
            const fn call($($arg: $ty),*) $(-> $out)? {
                <$owner>::$name($($arg),*)
            }
        };)*
    };
}

/// The same, for the functions of a module.
macro_rules! free_functions {
    ($module:path: $(fn $name:ident($($arg:ident: $ty:ty),*) -> $out:ty;)*) => {
        $(const _: () = {
            use $module as module;
            fn call($($arg: $ty),*) -> $out {
                module::$name($($arg),*)
            }
        };)*
    };
}

/// A struct has exactly these fields, so that it can be written out.
macro_rules! fields {
    ($name:ident: $($field:ident: $ty:ty),* $(,)?) => {
        const _: fn($($ty),*) -> $name = |$($field),*| $name { $($field),* };
    };
}

/// A struct with private fields has at least these public ones.
macro_rules! some_fields {
    ($name:ident: $($field:ident: $ty:ty),* $(,)?) => {
        $(const _: fn(&$name) -> &$ty = |it| &it.$field;)*
    };
}

/// An enum has exactly these variants, so that a `match` needs no wildcard.
macro_rules! variants {
    ($name:ident: $($variant:ident $(($($part:ty),*))? $({ $($field:ident: $ty:ty),* })?),* $(,)?) => {
        const _: fn($name) = |it| match it {
            $($name::$variant { .. } => {})*
        };
        $(
            $(const _: fn($($part),*) -> $name = $name::$variant;)?
            $(const _: fn($($ty),*) -> $name = |$($field),*| $name::$variant { $($field),* };)?
        )*
    };
}

/// A type has these traits.
macro_rules! implements {
    ($ty:ty: $($bound:path),* $(,)?) => {
        const _: () = {
            const fn has<T: $($bound +)*>() {}
            has::<$ty>();
        };
    };
}

mod chess;
mod engine;
mod epd;
mod eval;
mod formats;
#[cfg(feature = "cli")]
mod front_ends;
mod knowledge;
mod network;
mod pgn;
mod search;
