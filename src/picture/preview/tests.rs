use super::*;
use proptest::prelude::*;

/// The pixels of a preview, as blue, green and red with each row's padding.
fn pixels(file: &[u8]) -> Result<Vec<u8>, String> {
    match preview("a.PGM", file).map_err(|fault| fault.id)? {
        Preview::Image { bytes, .. } => Ok(bytes[54..].to_vec()),
        Preview::Table(_) => unreachable!(),
    }
}

#[test]
fn every_kind_of_netpbm_file_gives_the_same_picture() {
    let files: [&[u8]; 7] = [
        b"P1\n2 1\n10",
        b"P2\r\n# made by rank 0\r\n2 1\r\n15\r\n0 15\r\n",
        b"P3 2 1 255 0 0 0 255 255 255",
        b"P4\n2 1\n\x80",
        b"P5\n2 1\n255\n\x00\xff",
        b"P5\n2 1\n1000\n\x00\x00\x03\xe8",
        b"P6\n2 1\n255\n\x00\x00\x00\xff\xff\xff",
    ];
    for file in files {
        assert_eq!(pixels(file), Ok(vec![0, 0, 0, 255, 255, 255, 0, 0]));
    }
    assert_eq!(pixels(b"P6 1 1 255\n\n\x20\x09"), Ok(vec![9, 32, 10, 0]));
}

#[test]
fn a_faulty_image_is_named_and_not_drawn() {
    let faults =
        [("P2 2 2 9 1 2 3", "cut-short"), ("P2 1 1 9 -1", "out-of-range"), ("P2 0 1 9", "not-netpbm"), ("", "empty")];
    for (file, fault) in faults {
        assert_eq!(pixels(file.as_bytes()), Err(format!("preview-{fault}")));
    }
}

#[test]
fn a_table_reads_alike_however_it_was_saved() {
    let clean = Table::read("t,u\n0,1.5\n1,-2\n");
    assert_eq!((clean.rows, clean.columns, clean.range(), clean.has_curves()), (2, 2, (-2.0, 1.5), true));
    for text in ["\u{feff}t;u\r\n0;1.5\r\n\r\n1;-2", "\"t\", \"u\",\n0, 1.5,\n1, -2,\n", "t\tu\n0\t1.5\n1\t-2"] {
        assert_eq!(Table::read(text), clean);
    }
    let words = Table::read("a,\"b,\"\"c\"\"\"\n1\n");
    assert_eq!((&*words.heading[1], words.has_heat_map()), ("b,\"c\"", false));
}

proptest! {
    #![proptest_config(crate::testing::seeded(300))]

    #[test]
    fn any_file_gets_a_preview_or_a_reason(image in "P[1-6][ \n#0-9-]{0,30}", table in "[0-9,\n\"e.-]{1,30}|(nan,1\n){1,3}") {
        let _ = pixels(image.as_bytes());
        let table = Table::read(&table);
        if table.has_curves() {
            prop_assert_eq!(table.heat_map().len(), 54 + (3 * table.columns).next_multiple_of(4) * table.rows);
            table.curves(String::new(), 500.0);
        }
    }
}
