//! Bytes to text, however an editor or a spreadsheet saved them.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// How a file was saved, so that it can be written back the same way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Saved {
    encoding: &'static Encoding,
    has_mark: bool,
}

/// The text of a file, with `\n` for every line end.
pub fn decode(bytes: &[u8]) -> String {
    let (text, _) = decode_exactly(bytes);
    let text = text.trim_start_matches('\u{feff}');
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.to_owned() }
}

/// The text of a file with its own line ends. What is neither UTF-8 nor UTF-16 is taken as Windows-1252.
pub fn decode_exactly(bytes: &[u8]) -> (String, Saved) {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (guess(bytes), 0));
    let (text, _) = encoding.decode_without_bom_handling(&bytes[mark..]);
    (text.into_owned(), Saved { encoding, has_mark: mark > 0 })
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    // Mostly-ASCII text in UTF-16 has a zero in every other byte.
    let zeros_from = |first: usize| bytes.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    let (even, odd) = (zeros_from(0), zeros_from(1));
    if even.abs_diff(odd) > bytes.len() / 4 {
        if odd > even { UTF_16LE } else { UTF_16BE }
    } else if str::from_utf8(bytes).is_ok() {
        UTF_8
    } else {
        WINDOWS_1252
    }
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
            let byte = |c: char| match self.encoding.encode(c.encode_utf8(&mut [0; 4])) {
                (bytes, _, false) => bytes[0],
                _ => b'?',
            };
            text.chars().map(byte).collect()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_saving_reads_alike_and_is_written_back() {
        let text = "// café €\r\nint x;\rint y;\n";
        let ways = [UTF_8, UTF_16LE, UTF_16BE].into_iter().flat_map(|encoding| [(encoding, false), (encoding, true)]);
        for (encoding, has_mark) in ways.chain([(WINDOWS_1252, false)]) {
            let saved = Saved { encoding, has_mark };
            let bytes = saved.encode(text);
            assert_eq!(decode(&bytes), "// café €\nint x;\nint y;\n", "{saved:?}");
            assert_eq!(decode_exactly(&bytes), (text.to_owned(), saved));
        }
    }

    #[test]
    fn windows_1252_is_read_byte_by_byte() {
        assert_eq!(decode(b"caf\xe9 \x80"), "café €");
    }
}
