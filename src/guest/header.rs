//! Writes what follows from the declarations: `mpi.h`, the guest's stubs and the manual's table of calls.

use super::catalogue::{CATALOGUE, Entry};
use super::{CALLBACK, STOP, SWITCH, WAIT};
use crate::mpi::abi::{CType, Declaration, Form, KINDS, MAX_ARGUMENTS, Parameter, Passing, Trait};
use crate::mpi::constants::{ERROR_CLASSES, IN_PLACE, INTEGERS, STATUS_IGNORE, UNWEIGHTED, WEIGHTS_EMPTY};
use crate::mpi::{Rank, Settings};

/// The files that the guest's libraries are built from, by name.
pub fn files() -> [(&'static str, String); 3] {
    [("mpi.h", mpi_header()), ("mpilab.h", system_header()), ("stubs.c", stubs())]
}

fn mpi_header() -> String {
    let integers =
        INTEGERS.iter().chain(ERROR_CLASSES).map(|(name, value)| format!("#define MPI_{name} {}\n", literal(*value)));
    let addresses = [
        ("IN_PLACE", "void", IN_PLACE),
        ("STATUS_IGNORE", "MPI_Status", STATUS_IGNORE),
        ("STATUSES_IGNORE", "MPI_Status", STATUS_IGNORE),
        ("UNWEIGHTED", "int", UNWEIGHTED),
        ("WEIGHTS_EMPTY", "int", WEIGHTS_EMPTY),
    ];
    let addresses = addresses.map(|(name, pointee, value)| format!("#define MPI_{name} (({pointee} *){value})\n"));
    let settings = Settings {
        rank: Rank(0),
        ranks: 1,
        pointer_size: 8,
        algorithm: None,
        checking: false,
        shares_workers: false,
        nodes: None,
    };
    let handles = KINDS.iter().flat_map(|kind| {
        let names = [kind.null].into_iter().chain((kind.predefined)(&settings).into_iter().map(|(name, _)| name));
        let cast = if kind.c_name == "int" { String::new() } else { format!("({})", kind.c_name) };
        names.enumerate().map(move |(slot, name)| format!("#define {name} ({cast}{:#x})\n", kind.handle(0, slot)))
    });
    let prototypes =
        declarations(true).map(|function| format!("{};\n{};\n", prototype(function, ""), prototype(function, "P")));
    let generated: String = integers.chain(addresses).chain(handles).chain(prototypes).collect();
    include_str!("../../assets/guest/mpi.h.in").replace("@GENERATED@\n", &generated)
}

fn system_header() -> String {
    let prototypes: String = declarations(false)
        .map(|function| format!("/*{} */\n{};\n", function.summary, prototype(function, "")))
        .collect();
    let steps = [("WAIT", WAIT), ("CALLBACK", CALLBACK), ("STOP", STOP), ("SWITCH", SWITCH)]
        .map(|(name, step)| format!("#define MPILAB_{name} ({step}LL)\n"));
    let enter = ["enter", "poll"]
        .map(|name| format!("long long mpilab_{name}(int function, const long long arguments[{MAX_ARGUMENTS}]);\n"))
        .concat();
    format!(
        "/* The lab's system calls. Generated from their declarations. */\n#pragma once\n{}{enter}{prototypes}",
        steps.concat()
    )
}

/// `MPI_X` is a weak alias of `PMPI_X`, so that a program can wrap it.
fn stubs() -> String {
    let stub = |Entry { declaration: function, .. }: &Entry| {
        let word = |Parameter { name, c_type }| match (c_type.passing, c_type.name) {
            (Passing::Value, "double") => format!("__builtin_bit_cast(long long, {name})"),
            (Passing::Value, "int" | "long long" | "MPI_Aint" | "MPI_Count" | "MPI_Offset") => name.into(),
            _ => format!("(unsigned long){name}"),
        };
        let words: Vec<String> =
            parameters(function).filter(|parameter| !parameter.name.is_empty()).map(word).collect();
        let enter = if function.is(Trait::Polls) { "mpilab_poll" } else { "mpilab_enter" };
        let call = format!("{enter}({}, (long long[{MAX_ARGUMENTS}]){{{}}})", function.id, words.join(", "));
        let result = if function.returns == "double" { format!("__builtin_bit_cast(double, {call})") } else { call };
        let definition = |prefix| format!("{} {{ return {result}; }}\n", prototype(function, prefix));
        match function.is_mpi() {
            true => format!(
                "{}{} __attribute__((weak, alias(\"P{}\")));\n",
                definition("P"),
                prototype(function, ""),
                function.name
            ),
            false => definition(""),
        }
    };
    let stubs: String = CATALOGUE.iter().map(stub).collect();
    format!("/* Generated from the declarations. */\n#include \"mpi.h\"\n#include \"mpilab.h\"\n{stubs}")
}

/// The tables of `docs/calls.md`.
pub fn manual() -> String {
    let mut chapters: Vec<&str> = Vec::new();
    for entry in CATALOGUE.iter() {
        chapters.extend(Some(entry.chapter).filter(|chapter| !chapters.contains(chapter)));
    }
    let row = |plain: &Declaration| {
        let others = declarations(true).filter(|other| other.plain_name == plain.name && other.form != Form::Plain);
        let others = others
            .map(|other| format!("`{}`{}", other.name, if other.form == Form::Removed { " (MPI-1)" } else { "" }));
        format!("| `{}` | {} | {} |\n", plain.name, others.collect::<Vec<_>>().join(", "), plain.summary.trim())
    };
    let table = |chapter: &str| {
        let functions = CATALOGUE.iter().filter(|entry| entry.chapter == chapter).map(|entry| &entry.declaration);
        let rows: String =
            functions.filter(|function| function.is_mpi() && function.form == Form::Plain).map(row).collect();
        format!("\n## {chapter}\n\n| Function | Other forms | What it does |\n|---|---|---|\n{rows}")
    };
    chapters.into_iter().map(table).collect()
}

fn declarations(of_mpi: bool) -> impl Iterator<Item = &'static Declaration> {
    CATALOGUE.iter().map(|entry| &entry.declaration).filter(move |function| function.is_mpi() == of_mpi)
}

fn parameters(function: &Declaration) -> impl Iterator<Item = Parameter> {
    let request =
        function.takes_request().then_some(Parameter { name: "request", c_type: CType::pointer("MPI_Request", true) });
    let all = function.parameters.iter().copied().chain(request);
    all.map(|parameter| Parameter { name: parameter.name.trim_start_matches('_'), ..parameter })
}

fn prototype(function: &Declaration, prefix: &str) -> String {
    let declare = |Parameter { name, c_type }| match c_type.passing {
        Passing::Value => format!("{} {name}", c_type.name),
        Passing::Pointer => format!("{} *{name}", c_type.name),
        Passing::ConstPointer => format!("const {} *{name}", c_type.name),
    };
    let list = parameters(function).map(declare).reduce(|list, next| format!("{list}, {next}"));
    format!("{} {prefix}{}({})", function.returns, function.name, list.as_deref().unwrap_or("void"))
}

fn literal(value: i32) -> String {
    if value < 0 { format!("({value})") } else { value.to_string() }
}
