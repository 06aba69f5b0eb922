//! Which of the standard streams the shell has pointed at a file.

use std::io;
use std::sync::LazyLock;

use same_file::Handle;

/// Standard input, if it is a regular file.
///
/// The answer is kept, since on Windows a question about a pipe waits for a read in progress.
pub(crate) fn input_file() -> Option<&'static Handle> {
    static INPUT: LazyLock<Option<Handle>> = LazyLock::new(|| regular_file(Handle::stdin()));
    INPUT.as_ref()
}

/// The stream, unless it is a pipe, a terminal or a device.
pub(crate) fn regular_file(stream: io::Result<Handle>) -> Option<Handle> {
    stream.ok().filter(|stream| {
        let file = stream.as_file();
        // There the metadata calls a pipe a file.
        #[cfg(windows)]
        if !winapi_util::file::typ(file).is_ok_and(|kind| kind.is_disk()) {
            return false;
        }
        file.metadata().is_ok_and(|metadata| metadata.is_file())
    })
}
