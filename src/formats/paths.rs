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

pub(crate) fn from_text(text: &str) -> PathBuf {
    let mut bytes = Vec::new();
    for character in text.chars() {
        match u32::from(character).checked_sub(ESCAPES) {
            Some(byte @ 0x80..) => bytes.push(byte as u8),
            _ => bytes.extend(character.encode_utf8(&mut [0; 4]).bytes()),
        }
    }
    str::from_utf8(&bytes).map_or_else(|_| from_other_encoding(&bytes), PathBuf::from)
}

#[cfg(unix)]
fn from_other_encoding(bytes: &[u8]) -> PathBuf {
    <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).into()
}

/// Older Windows programs write in the system's code page.
#[cfg(windows)]
#[allow(unsafe_code)]
fn from_other_encoding(bytes: &[u8]) -> PathBuf {
    use windows_sys::Win32::Globalization::{CP_ACP, MultiByteToWideChar};

    let mut wide = vec![0; bytes.len()];
    let len = i32::try_from(bytes.len()).unwrap_or(0);
    // SAFETY: neither buffer is shorter than `len`.
    let written =
        unsafe { MultiByteToWideChar(CP_ACP, 0, bytes.as_ptr(), len, wide.as_mut_ptr(), len) };
    String::from_utf16_lossy(&wide[..written as usize]).into()
}

#[cfg(not(any(unix, windows)))]
fn from_other_encoding(bytes: &[u8]) -> PathBuf {
    String::from_utf8_lossy(bytes).into_owned().into()
}
