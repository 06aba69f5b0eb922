//! `Engine` as its front ends use it.

mod book;
mod etiquette;
mod levels;
mod options;
mod searching;
mod support;
mod tablebases;
