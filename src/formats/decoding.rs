//! From bytes to characters: valid UTF-8 stays so, and `chardetng` guesses at the rest.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use super::{Doubt, MAX_LINE_BYTES};

pub(super) struct Decoder {
    /// What the user or the first bytes say, or else the latest guess.
    pub encoding: &'static Encoding,
    doubt: Doubt,
    /// For an encoding that is no guess.
    known: Option<encoding_rs::Decoder>,
    detector: Box<EncodingDetector>,
    undecoded: Vec<u8>,
}

impl Decoder {
    /// For a text that begins with the bytes of `start`.
    pub fn new(start: &[u8], named: Option<&'static Encoding>, doubt: Doubt) -> Self {
        let known = match (Encoding::for_bom(start), start) {
            (Some((marked, _)), _) => Some(marked).filter(|&it| it != UTF_8),
            // `chardetng` leaves out UTF-16, which some programs write without its mark.
            (_, [1..=255, 0, ..]) => named.or(Some(UTF_16LE)),
            (_, [0, 1..=255, ..]) => named.or(Some(UTF_16BE)),
            _ => named,
        };
        let encoding = known.unwrap_or(UTF_8);
        let known = known.map(Encoding::new_decoder_without_bom_handling);
        let detector = Box::new(EncodingDetector::new(Iso2022JpDetection::Deny));
        Self { encoding, doubt, known, detector, undecoded: Vec::new() }
    }

    /// As much text as is certain after these further bytes.
    pub fn decode(&mut self, bytes: &[u8], is_last: bool) -> String {
        let mut text = String::with_capacity(3 * bytes.len() + 16);
        if let Some(decoder) = &mut self.known {
            if let (_, _, true) = decoder.decode_to_string(bytes, &mut text, is_last) {
                self.doubt.raise(|| format!("it has bytes that are not {}", self.encoding.name()));
            }
            return text;
        }
        // A line is judged as a whole. ASCII is the same in any case, and a pipe may wait on it.
        let is_long = self.undecoded.len() > MAX_LINE_BYTES;
        let is_end = |byte: &u8| b"\r\n".contains(byte) || (is_long && byte.is_ascii());
        self.undecoded.extend_from_slice(bytes);
        let rest = match bytes.iter().rposition(is_end) {
            Some(end) if !is_last && !bytes[end + 1..].is_ascii() => &bytes[end + 1..],
            None if !is_last && !is_long && !self.undecoded.is_ascii() => return text,
            _ => &[],
        };
        let ready = std::mem::replace(&mut self.undecoded, rest.to_vec());
        let lines = ready[..ready.len() - rest.len()].split_inclusive(|it| b"\r\n".contains(it));
        let pieces: Vec<&[u8]> = lines.flat_map(pieces).collect();
        let foreign = pieces.iter().filter(|piece| str::from_utf8(piece).is_err());
        if foreign.map(|piece| self.detector.feed(piece, false)).count() > 0 {
            self.encoding = self.detector.guess(None, Utf8Detection::Deny);
            self.doubt.raise(|| format!("its encoding, {}, is a guess", self.encoding.name()));
        }
        let guess = |piece| self.encoding.decode_without_bom_handling(piece).0;
        text.extend(
            pieces.iter().map(|it| str::from_utf8(it).map_or_else(|_| guess(it), Into::into)),
        );
        text
    }
}

/// A line of UTF-8 is cut round its stray bytes. Any other stays whole, since a few of its letters
/// may pass for UTF-8 by chance.
fn pieces(line: &[u8]) -> Vec<&[u8]> {
    let letters = line.utf8_chunks().flat_map(|it| it.valid().chars()).filter(|it| !it.is_ascii());
    if line.utf8_chunks().filter(|it| !it.invalid().is_empty()).count() > letters.count() {
        return vec![line];
    }
    line.utf8_chunks().flat_map(|it| [it.valid().as_bytes(), it.invalid()]).collect()
}
