//! Lowers a small module with debug information, whole and damaged. `tests/programs/memory` runs real ones.

use super::{lower, make_paged, make_unwindable};
use crate::program::layout::GLOBAL_BASE;
use crate::request::Mode;
use gimli::constants as dwarf;
use gimli::write::{Address, AttributeValue, DwarfUnit, EndianVec, Expression, LineProgram, LineString, Sections};
use proptest::prelude::*;
use proptest::sample::Index;
use std::collections::BTreeMap;
use wasm_encoder::{CustomSection, Section};
use wasmparser::{Parser, Payload, TypeRef, Validator, WasmFeatures};

const SOURCE: &str = "int total;\nMPI_Send(&total, 1);\n";

fn sources() -> BTreeMap<String, String> {
    [("main.c".into(), SOURCE.into())].into()
}

fn linked() -> Vec<u8> {
    let (stack_top, pages) = (GLOBAL_BASE + (33 << 20), (GLOBAL_BASE >> 16) + 544);
    let text = format!(
        r#"(module
        (import "mpilab" "wait" (func $wait))
        (memory i64 {pages}) (table i64 2 funcref) (tag $thrown)
        (global $__stack_pointer (mut i64) (i64.const {stack_top}))
        (global (export "mpilab_site") i64 (i64.const {GLOBAL_BASE}))
        (global (export "mpilab_work") i64 (i64.const {GLOBAL_BASE}))
        (global (export "mpilab_digest") i64 (i64.const {GLOBAL_BASE}))
        (global (export "mpilab_frame") i64 (i64.const {GLOBAL_BASE}))
        (elem (i64.const 1) func $main) (data (i64.const {GLOBAL_BASE}) "text\00\00")
        (func $main (export "_start") (local $frame i64) (local $lanes v128)
            (local.set $frame (i64.sub (global.get $__stack_pointer) (i64.const 16)))
            (global.set $__stack_pointer (local.get $frame))
            try
                block $out loop $outer loop $inner
                    (call $__asan_load4_noabort (i64.const 8))
                    (i32.store offset=8 (local.get $frame) (i32.load offset=8 (local.get $frame)))
                    (v128.store32_lane 1 (i64.const 16) (local.tee $lanes (v128.load (i64.const 32))))
                    try (drop (call $MPI_Send (i64.const 8) (i32.const 1))) delegate 4
                    (br_table $inner $outer $out (i32.load offset=8 (local.get $frame)))
                end end end
                (memory.copy (i64.const 0) (i64.const 8) (i64.const 8))
                (memory.fill (i64.const 0) (i32.const 8) (memory.grow (memory.size)))
                (call_indirect (i64.const 1))
            catch $thrown
                (global.set $__stack_pointer (local.get $frame))
            end)
        (func $MPI_Send (param i64 i32) (result i32) (call $wait) (local.get 1))
        (func $__asan_load4_noabort (param i64)) (func $mpilab_tick) (func $mpilab_on_fresh_stack)
        (func $mpilab_breakpoint (result i32) (i32.const 0)))"#
    );
    let mut module = wat::parse_str(text).unwrap();
    debug_sections(&module)
        .for_each(|id, data| {
            CustomSection { name: id.name().into(), data: data.slice().into() }.append_to(&mut module);
            Ok::<_, ()>(())
        })
        .unwrap();
    module
}

/// Puts all of `main` on line 2, and declares `total` in its frame.
fn debug_sections(module: &[u8]) -> Sections<EndianVec<gimli::LittleEndian>> {
    let mut payloads = Parser::new(0).parse_all(module).map(Result::unwrap).filter_map(|payload| match payload {
        Payload::CodeSectionStart { unchecked_range, .. } => Some(unchecked_range),
        Payload::CodeSectionEntry(body) => Some(body.range()),
        _ => None,
    });
    let (code, main) = (payloads.next().unwrap(), payloads.next().unwrap());
    let (start, length) = (Address::Constant(main.start - code.start), main.end - main.start);

    let encoding = gimli::Encoding { format: gimli::Format::Dwarf32, version: 4, address_size: 8 };
    let text = |text: &str| LineString::String(text.into());
    let mut lines = LineProgram::new(encoding, Default::default(), text("/"), None, text("main.c"), None);
    let file = lines.add_file(text("main.c"), lines.default_directory(), None);
    lines.begin_sequence(Some(start));
    (lines.row().file, lines.row().line, lines.row().column) = (file, 2, 1);
    lines.generate_row();
    lines.end_sequence(length);

    let mut dwarf = DwarfUnit::new(encoding);
    dwarf.unit.line_program = lines;
    let root = dwarf.unit.root();
    let mut add = |parent, tag, attributes: Vec<_>| {
        let id = dwarf.unit.add(parent, tag);
        attributes.into_iter().for_each(|(name, value)| dwarf.unit.get_mut(id).set(name, value));
        id
    };
    let name = |name: &str| (dwarf::DW_AT_name, AttributeValue::String(name.into()));
    let signed = (dwarf::DW_AT_encoding, AttributeValue::Encoding(dwarf::DW_ATE_signed));
    let int = add(
        root,
        dwarf::DW_TAG_base_type,
        vec![name("int"), signed, (dwarf::DW_AT_byte_size, AttributeValue::Udata(4))],
    );
    let (mut frame, mut slot) = (Expression::new(), Expression::new());
    frame.op_wasm_local(0);
    slot.op_fbreg(8);
    let code = vec![
        (dwarf::DW_AT_low_pc, AttributeValue::Address(start)),
        (dwarf::DW_AT_high_pc, AttributeValue::Udata(length)),
        (dwarf::DW_AT_frame_base, AttributeValue::Exprloc(frame)),
    ];
    let function = add(root, dwarf::DW_TAG_subprogram, code);
    let declaration = vec![
        name("total"),
        (dwarf::DW_AT_type, AttributeValue::UnitRef(int)),
        (dwarf::DW_AT_decl_file, AttributeValue::FileIndex(Some(file))),
        (dwarf::DW_AT_location, AttributeValue::Exprloc(slot)),
    ];
    add(function, dwarf::DW_TAG_variable, declaration);
    let mut sections = Sections::new(EndianVec::new(gimli::LittleEndian));
    dwarf.write(&mut sections).unwrap();
    sections
}

#[test]
fn the_guest_is_valid_without_64_bit_memories_and_imports_its_memory() {
    let lowered = [Mode::Check, Mode::Fast].map(|mode| lower(&linked(), &sources(), mode, &[]).unwrap());
    let whole = lowered.iter().flat_map(|it| [it.clone(), make_unwindable(it).unwrap()]);
    for guest in whole.flat_map(|it| [make_paged(&it).unwrap().wasm, it.wasm]) {
        Validator::new_with_features(WasmFeatures::WASM2 | WasmFeatures::EXCEPTIONS | WasmFeatures::LEGACY_EXCEPTIONS)
            .validate_all(&guest)
            .unwrap();
        let mut memories = Vec::new();
        for payload in Parser::new(0).parse_all(&guest) {
            match payload.unwrap() {
                Payload::ImportSection(all) => memories.extend(
                    all.into_imports()
                        .map(Result::unwrap)
                        .filter(|it| matches!(it.ty, TypeRef::Memory(_)))
                        .map(|it| (it.module, it.name)),
                ),
                Payload::CustomSection(section) => assert!(!section.name().starts_with(".debug")),
                _ => {}
            }
        }
        assert_eq!(memories, [("env", "memory")]);
    }
}

#[test]
fn a_call_gets_its_line_and_the_names_and_types_of_its_arguments() {
    let program = lower(&linked(), &sources(), Mode::Check, &[]).unwrap().program;
    let site = program.sites.iter().find(|site| !site.pointees.is_empty()).unwrap();
    assert_eq!((site.line, &site.argument_names[..]), (2, &["total".to_owned(), "1".to_owned()][..]));
    assert_eq!(program.c_type(site.pointees[0].unwrap()).unwrap().name, "int");
}

proptest! {
    #![proptest_config(crate::testing::seeded(4000))]

    #[test]
    fn damage_gives_a_module_or_a_reason(changes in prop::collection::vec(any::<(Index, u8)>(), 1..4), cut in any::<Option<Index>>()) {
        static WHOLE: std::sync::LazyLock<Vec<u8>> = std::sync::LazyLock::new(linked);
        let mut module = WHOLE.clone();
        changes.into_iter().for_each(|(at, byte)| *at.get_mut(&mut module) = byte);
        if let Some(cut) = cut.filter(|cut| cut.index(4) == 3) {
            module.truncate(cut.index(WHOLE.len()));
        }
        match lower(&module, &sources(), Mode::Check, &[]) {
            Ok(executable) => prop_assert!(Parser::is_core_wasm(&executable.wasm)),
            Err(error) => prop_assert!(error.to_string().starts_with("the ")),
        }
    }
}
