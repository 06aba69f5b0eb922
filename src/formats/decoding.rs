//! From bytes to characters: `encoding_rs` decodes, and `chardetng` guesses when nothing else tells.

use std::sync::{Arc, OnceLock};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// The detector leans to the encoding of a country. PGN's own is Latin-1, and without that hint a
/// lone `±` passes for a Polish letter.
const WESTERN_DOMAIN: &[u8] = b"fr";
/// No word is longer, so a longer run need not wait for its end.
const LONGEST_WORD: usize = 1024;

/// Why the text may differ from what its author wrote, if it may. Clones share it.
#[derive(Clone, Default)]
pub(crate) struct Doubt(Arc<OnceLock<String>>);

impl Doubt {
    pub fn raise(&self, reason: impl FnOnce() -> String) {
        self.0.get_or_init(reason);
    }

    pub fn reason(&self) -> Option<&str> {
        self.0.get().map(String::as_str)
    }
}

pub(super) struct Decoder {
    /// What the user or the first bytes say.
    known: Option<&'static Encoding>,
    detector: Box<EncodingDetector>,
    decoder: Option<encoding_rs::Decoder>,
    undecoded: Vec<u8>,
    pub doubt: Doubt,
}

impl Decoder {
    pub fn new(known: Option<&'static Encoding>, doubt: Doubt) -> Self {
        let detector = Box::new(EncodingDetector::new(Iso2022JpDetection::Deny));
        Self { known, detector, decoder: None, undecoded: Vec::new(), doubt }
    }

    /// As much text as is certain after these further bytes. No bytes mean the end.
    pub fn decode(&mut self, bytes: &[u8]) -> String {
        let is_last = bytes.is_empty();
        self.undecoded.extend_from_slice(bytes);
        if self.decoder.is_none() {
            let by_mark = Encoding::for_bom(&self.undecoded).map(|(encoding, _)| encoding);
            self.known = by_mark.or(self.known).or(match self.undecoded[..] {
                [_] if !is_last => return String::new(),
                // `chardetng` leaves out UTF-16, which some programs write without its mark.
                [1..=255, 0, ..] => Some(UTF_16LE),
                [0, 1..=255, ..] => Some(UTF_16BE),
                _ => None,
            });
        }

        // A guess may change, so it is applied to whole words. No encoding has these bytes inside
        // a character.
        let last_word = self.undecoded.iter().rev().take(LONGEST_WORD).position(|&b| b < b'0');
        let held_back = match last_word {
            _ if is_last || self.known.is_some() => 0,
            None if self.undecoded.len() < LONGEST_WORD => self.undecoded.len(),
            length => length.unwrap_or(0),
        };
        let rest = self.undecoded.split_off(self.undecoded.len() - held_back);
        let ready = std::mem::replace(&mut self.undecoded, rest);
        let encoding = self.known.unwrap_or_else(|| self.guess(&ready, is_last));

        self.decoder.take_if(|decoder| decoder.encoding() != encoding);
        let decoder =
            self.decoder.get_or_insert_with(|| encoding.new_decoder_without_bom_handling());
        let mut text = String::with_capacity(3 * ready.len() + 16);
        let (_, _, had_errors) = decoder.decode_to_string(&ready, &mut text, is_last);
        if had_errors {
            self.doubt.raise(|| format!("it has bytes that are not {}", encoding.name()));
        }
        text
    }

    pub fn encoding(&self) -> &'static Encoding {
        self.decoder.as_ref().map_or(UTF_8, encoding_rs::Decoder::encoding)
    }

    fn guess(&mut self, bytes: &[u8], is_last: bool) -> &'static Encoding {
        // The detector is slow, and learns nothing from ASCII.
        if !bytes.is_ascii() {
            for line in bytes.split_inclusive(|&byte| byte == b'\n').filter(|it| !it.is_ascii()) {
                self.detector.feed(line, false);
            }
        }
        if is_last {
            self.detector.feed(&[], true);
        }
        let encoding = self.detector.guess(Some(WESTERN_DOMAIN), Utf8Detection::Allow);
        if encoding != UTF_8 {
            self.doubt.raise(|| format!("its encoding, {}, is a guess", encoding.name()));
        }
        encoding
    }
}
