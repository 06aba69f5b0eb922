//! `Engine` as its front ends use it.

mod book;
mod draws;
mod fortresses;
mod human;
mod levels;
mod limits;
mod mate_distances;
mod mate_proofs;
mod mating;
mod options;
mod random_positions;
mod resign_and_draw;
mod searching;
mod support;
#[cfg(feature = "tablebases")]
mod tablebases;
