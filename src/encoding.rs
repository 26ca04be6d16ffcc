//! Bytes to text, however an editor or a spreadsheet saved them.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
pub use encoding_rs::Encoding;
use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

/// How a file was saved, so that it can be written back the same way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Saved {
    encoding: &'static Encoding,
    has_mark: bool,
}

/// The text of a file, with `\n` for every line end.
pub fn decode(bytes: &[u8]) -> String {
    decode_as(bytes, None).0
}

/// As [`decode`], with `legacy` for a file that is not UTF-8. Also gives the encoding, if it was detected.
pub fn decode_as(bytes: &[u8], legacy: Option<&'static Encoding>) -> (String, Option<&'static Encoding>) {
    let detected = detect(bytes);
    let stated = legacy.filter(|legacy| detected != UTF_8 || !legacy.is_ascii_compatible());
    let (text, used, _) = stated.unwrap_or(detected).decode(bytes);
    (text.replace("\r\n", "\n").replace('\r', "\n"), (used != UTF_8 && stated.is_none()).then_some(used))
}

/// The text of a file with its own line ends.
pub fn decode_exactly(bytes: &[u8]) -> (String, Saved) {
    let (text, encoding, _) = detect(bytes).decode(bytes);
    (text.into_owned(), Saved { encoding, has_mark: Encoding::for_bom(bytes).is_some() })
}

/// A byte-order mark overrides this when the file is decoded.
fn detect(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow)
}

impl Saved {
    /// A character that the encoding lacks becomes `?`.
    pub fn encode(self, text: &str) -> Vec<u8> {
        let text = if self.has_mark { format!("\u{feff}{text}") } else { text.to_owned() };
        if self.encoding == UTF_16LE {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        } else if self.encoding == UTF_16BE {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        } else if self.encoding == UTF_8 {
            text.into_bytes()
        } else {
            let bytes = |c: char| match self.encoding.encode(c.encode_utf8(&mut [0; 4])) {
                (bytes, _, false) => bytes.into_owned(),
                _ => vec![b'?'],
            };
            text.chars().flat_map(bytes).collect()
        }
    }
}

#[cfg(test)]
mod tests {
    use encoding_rs::{SHIFT_JIS, WINDOWS_1252};

    use super::*;

    #[test]
    fn every_way_of_saving_reads_alike_and_is_written_back() {
        let ways = [(UTF_8, false), (UTF_8, true), (UTF_16LE, true), (UTF_16BE, true), (WINDOWS_1252, false)];
        let ways = ways.map(|way| (way, "un café à 2 €")).into_iter().chain([((SHIFT_JIS, false), "これは奇数です")]);
        for ((encoding, has_mark), words) in ways {
            let (saved, text) = (Saved { encoding, has_mark }, format!("// {words}\r\nint x;\rint y;\n"));
            let bytes = saved.encode(&text);
            assert_eq!(decode(&bytes), format!("// {words}\nint x;\nint y;\n"), "{saved:?}");
            assert_eq!(decode_exactly(&bytes), (text, saved));
        }
    }
}
