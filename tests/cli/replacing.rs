//! A replaced file keeps all but its contents.

use std::fs;
use std::os::unix::fs::symlink;
use std::process::Stdio;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;

use crate::assert_has;
use crate::folder::{Folder, GAME};

#[test]
fn every_name_leads_to_the_new_contents() {
    for old in [GAME.to_owned(), GAME.repeat(500)] {
        let folder = Folder::with(&[("in", GAME.as_bytes()), ("a", old.as_bytes())]);
        fs::hard_link(folder.path("a"), folder.path("b")).unwrap();
        assert_eq!((folder.run("annotate in -o a").code, folder.count()), (0, 3));
        let new = folder.run("annotate in").stdout;
        assert_eq!([folder.text("a"), folder.text("b")], [&*new; 2]);
    }
}

#[test]
fn a_link_to_nothing_gets_its_file() {
    let folder = Folder::with(&[("in", GAME.as_bytes())]);
    fs::create_dir(folder.path("sub")).unwrap();
    symlink("sub/second", folder.path("first")).unwrap();
    symlink("file", folder.path("sub/second")).unwrap();
    assert_eq!(folder.run("annotate in -o first --html sub/file").code, 2);
    assert_eq!(folder.run("annotate in -o first").code, 0);
    assert!(folder.path("first").is_symlink() && folder.path("sub/second").is_symlink());
    assert_has(&folder.text("sub/file"), "[%eval");

    symlink("circle", folder.path("circle")).unwrap();
    assert_eq!(folder.run("annotate in -o circle").code, 1);
    assert!(folder.path("circle").is_symlink());
}

#[cfg(target_os = "linux")]
#[test]
fn nobody_gains_or_loses_access() {
    const LIST: &str = "system.posix_acl_access";
    // As `setfacl -m u:1234:rw` leaves a private file. Its mode then shows `rw` for the group.
    const GUEST: &[u8] = b"\x02\0\0\0\x01\0\x06\0\xff\xff\xff\xff\x02\0\x06\0\xd2\x04\0\0\
        \x04\0\0\0\xff\xff\xff\xff\x10\0\x06\0\xff\xff\xff\xff\x20\0\0\0\xff\xff\xff\xff";

    let folder = Folder::with(&[("shared", crate::input::RUSSIAN), ("plain", GAME.as_bytes())]);
    let get = |name, attribute| xattr::get(folder.path(name), attribute).unwrap();
    xattr::set(folder.path("shared"), LIST, GUEST).expect("the disk has access lists");
    xattr::set(folder.path("shared"), "user.origin", b"club").unwrap();
    assert_eq!(folder.run("annotate shared -o shared").code, 0);
    for name in ["shared", "shared.original"] {
        assert_eq!(get(name, LIST).unwrap(), GUEST);
        assert_eq!(get(name, "user.origin").unwrap(), b"club");
    }

    xattr::set(folder.0.path(), "system.posix_acl_default", GUEST).unwrap();
    assert_eq!((folder.run("annotate plain -o plain").code, get("plain", LIST)), (0, None));
}

#[test]
fn an_interrupt_during_the_last_write_leaves_one_whole_file() {
    let games = format!("1. e4 {{{}}} *\n", "x".repeat(2 << 20)).repeat(4);
    for signal in [Signal::SIGINT, Signal::SIGTERM] {
        let folder = Folder::with(&[("a", games.as_bytes())]);
        let mut child = folder.command("annotate a -o a --depth 1").spawn().unwrap();
        while child.try_wait().unwrap().is_none() {
            if folder.count() > 1 {
                kill(Pid::from_raw(child.id().cast_signed()), signal).unwrap();
                break;
            }
        }
        child.wait().unwrap();
        assert_eq!((folder.count(), folder.text("a").matches("1. e4").count()), (1, 4));
    }
}

#[test]
fn an_interrupt_at_any_other_time_ends_the_run_at_once() {
    use std::io::Write;
    use std::os::unix::process::ExitStatusExt;

    let folder = Folder::with(&[]);
    let mut child = folder.command("annotate - -o a").stdin(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    // More than a pipe holds, so the work has begun when this returns.
    input.write_all(&vec![b'\n'; 1 << 20]).unwrap();
    kill(Pid::from_raw(child.id().cast_signed()), Signal::SIGTERM).unwrap();
    assert_eq!((child.wait().unwrap().signal(), folder.count()), (Some(Signal::SIGTERM as i32), 0));
}
