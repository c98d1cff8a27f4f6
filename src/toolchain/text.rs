//! Turns a file's bytes into text.

use encoding_rs::UTF_8;

/// With plain line ends. A byte-order mark is honoured; bytes that are not UTF-8 become U+FFFD.
pub fn source_text(bytes: &[u8]) -> String {
    decode(bytes).replace("\r\n", "\n").replace('\r', "\n")
}

/// The bytes themselves, so that a string in a legacy code page keeps its length. Compilers cannot read UTF-16.
pub fn for_compiler(bytes: &[u8]) -> Vec<u8> {
    if encoding_rs::Encoding::for_bom(bytes).is_some() { source_text(bytes).into_bytes() } else { bytes.into() }
}

#[cfg(not(target_arch = "wasm32"))]
fn decode(bytes: &[u8]) -> String {
    UTF_8.decode(bytes).0.into_owned()
}

/// The browser has the same decoders. The library's would add all its code pages, 150 KB gzipped, to a first visit.
#[cfg(target_arch = "wasm32")]
fn decode(bytes: &[u8]) -> String {
    use wasm_bindgen::prelude::wasm_bindgen;

    #[wasm_bindgen]
    extern "C" {
        type TextDecoder;
        #[wasm_bindgen(constructor)]
        fn new(encoding: &str) -> TextDecoder;
        #[wasm_bindgen(method)]
        fn decode(this: &TextDecoder, bytes: &[u8]) -> String;
    }
    TextDecoder::new(encoding_rs::Encoding::for_bom(bytes).map_or(UTF_8, |(marked, _)| marked).name()).decode(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn marks_and_line_ends_do_not_change_the_text() {
        let utf16: Vec<u8> = "\u{feff}é\r\nb".encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [&utf16[..], "\u{feff}é\r\nb".as_bytes(), "é\rb".as_bytes()] {
            assert_eq!(source_text(bytes), "é\nb");
        }
    }
}
