//! `Engine` as its front ends use it.

mod book;
mod etiquette;
mod levels;
mod mating;
mod options;
mod random_positions;
mod searching;
mod support;
mod tablebases;
