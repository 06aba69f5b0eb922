//! Paths that are not UTF-8, carried in the text of an option.
//!
//! Each stray byte becomes one of the last private-use characters of Unicode, and turns back when
//! the file is opened.

use std::path::PathBuf;

const ESCAPES: u32 = 0x10_ff00;

pub(crate) fn escape(bytes: &[u8]) -> String {
    let escape = |&byte| char::from_u32(ESCAPES + u32::from(byte));
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text += chunk.valid();
        text.extend(chunk.invalid().iter().filter_map(escape));
    }
    text
}

/// A list like the `PATH` variable. It takes `;` on every system, since settings get copied from
/// Windows.
pub(crate) fn list(text: &str) -> impl Iterator<Item = PathBuf> {
    let parts = text.split(';').flat_map(std::env::split_paths);
    let paths = parts.map(|part| from_text(part.to_string_lossy().trim()));
    paths.filter(|path| !path.as_os_str().is_empty())
}

#[cfg(unix)]
pub(crate) fn from_text(text: &str) -> PathBuf {
    let mut bytes = Vec::new();
    for character in text.chars() {
        match u32::from(character).checked_sub(ESCAPES) {
            Some(byte @ 0x80..) => bytes.push(byte as u8),
            _ => bytes.extend(character.encode_utf8(&mut [0; 4]).bytes()),
        }
    }
    <std::ffi::OsString as std::os::unix::ffi::OsStringExt>::from_vec(bytes).into()
}

/// Elsewhere a path is Unicode.
#[cfg(not(unix))]
pub(crate) fn from_text(text: &str) -> PathBuf {
    text.into()
}
