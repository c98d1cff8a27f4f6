//! Walks the records of a compiled guest's stack, and reads the variables of each.

use super::reader::Reader;
use crate::limits;
use crate::program::Site;
use crate::program::scopes::{CALLER_WORD, Declared, FRAME_WORD, Home, Routine, SITE_WORD, WORD};
use crate::trace::variables::{Content, Frame, Missing, Occasion, Stack, Variable};

/// Where the innermost function is.
#[derive(Clone, Copy)]
pub struct Position {
    /// As the guest stored it last. It counts only if it lies in that function.
    pub site: u32,
    /// False after a trap that the lowering did not foresee.
    pub is_exact: bool,
}

/// One record.
struct Activation<'a> {
    record: u64,
    number: u32,
    site: &'a Site,
    routine: &'a Routine,
}

/// `None` if no function of the student's is running.
pub fn stack(reader: &mut Reader, position: Position, occasion: Occasion) -> Option<Stack> {
    let program = reader.program;
    let mut activations = activations(reader, position.site);
    let is_cut = activations.len() > limits::FRAMES;
    activations.truncate(limits::FRAMES);
    activations.retain(|activation| !activation.routine.name.is_empty());
    reader.outermost_record = activations.last().filter(|_| !is_cut).map(|outermost| outermost.record);
    let mut frames = Vec::new();
    for (depth, activation) in activations.iter().enumerate() {
        let Activation { record, number, site, routine } = *activation;
        reader.frame = word(reader, record, FRAME_WORD);
        let mut variables: Vec<Variable> = Vec::new();
        // A variable is there once its line has begun, and the innermost of its name hides the others.
        let is_declared = |it: &&Declared| it.line < site.line || depth > 0 || occasion != Occasion::Breakpoint;
        let seen: Vec<&Declared> = program.scopes.seen_from(site).filter(is_declared).collect();
        for (index, declared) in seen.iter().enumerate().filter(|(_, declared)| !declared.name.is_empty()) {
            if seen[index + 1..].iter().all(|inner| inner.name != declared.name) {
                let content = local(reader, activation, declared, position.is_exact || depth > 0);
                variables.push(variable(declared, content));
            }
        }
        let loops = routine.loops.iter().filter(|counted| counted.sites.binary_search(&number).is_ok());
        frames.push(Frame {
            function: routine.name.clone(),
            file: program.files.get(site.file as usize).cloned().unwrap_or_default(),
            line: site.line,
            variables,
            globals: 0,
            loops: loops.map(|counted| (counted.line, word(reader, record, counted.word) as u32)).collect(),
        });
    }
    frames.first()?;
    let globals = program.scopes.globals.iter().map(|global| variable(global, at_home(reader, 0, global))).collect();
    let thread = reader.mpi.call.origin.get().thread;
    Some(Stack { rank: reader.mpi.settings.rank, thread, occasion, frames, globals: vec![globals], is_cut })
}

/// The innermost first, and one more than are shown.
fn activations<'a>(reader: &mut Reader<'a>, latest_site: u32) -> Vec<Activation<'a>> {
    let (program, mut found) = (reader.program, Vec::new());
    let at = |record: u64, number: u32| {
        let site = program.known_site(number)?;
        Some(Activation { record, number, site, routine: program.scopes.scope(site.scope)?.1 })
    };
    let mut record = word(reader, program.scopes.innermost, 0);
    for depth in 0..=limits::FRAMES + 1 {
        if record == 0 {
            break;
        }
        let told = at(record, word(reader, record, SITE_WORD) as u32);
        let is_same_function =
            |latest: &Activation| told.as_ref().is_none_or(|it| std::ptr::eq(it.routine, latest.routine));
        // A function that is still in its prologue has no site.
        found.extend(at(record, latest_site).filter(|latest| depth == 0 && is_same_function(latest)).or(told));
        record = word(reader, record, CALLER_WORD);
    }
    found
}

fn local(reader: &mut Reader, activation: &Activation, declared: &Declared, is_exact: bool) -> Content {
    let Activation { record, site, routine, .. } = *activation;
    if let Home::Frame(offset) = declared.home {
        let flag = routine.unset_words.iter().find(|&&(slot, _)| slot == offset);
        if !is_exact && routine.lagging.contains(&offset) {
            return Content::Missing(Missing::NotRecorded);
        } else if flag.is_some_and(|&(_, flag)| word(reader, record, flag) != 0) {
            return Content::Unset;
        }
    }
    match at_home(reader, record, declared) {
        // Its constructor may be yet to run.
        _ if declared.line == site.line && reader.is_container(declared.layout) => {
            Content::Missing(Missing::NotRecorded)
        }
        Content::List(mut objects, _) if declared.name == "this" && !objects.is_empty() => objects.swap_remove(0),
        content => content,
    }
}

fn at_home(reader: &mut Reader, record: u64, declared: &Declared) -> Content {
    let address = match declared.home {
        Home::Address(address) => Some(address),
        Home::Frame(offset) => Some(reader.frame.wrapping_add(offset)),
        Home::BehindFrame(offset) => reader.word(reader.frame.wrapping_add(offset)),
        Home::BehindWord(index) => Some(word(reader, record, index)).filter(|&start| reader.starts_object(start)),
        Home::Constant(bits) => return reader.constant(declared.layout, bits),
        Home::Unused => return Content::Unset,
        Home::Unknown => None,
    };
    address.map_or(Content::Missing(Missing::NotRecorded), |address| {
        reader.variable(declared.layout, address, declared.name == "this")
    })
}

fn variable(declared: &Declared, content: Content) -> Variable {
    Variable { name: declared.name.clone(), type_name: declared.type_name.clone(), content }
}

/// 0 where the guest has no memory.
fn word(reader: &mut Reader, record: u64, index: u32) -> u64 {
    reader.unsigned(record + u64::from(index) * WORD, WORD).unwrap_or(0)
}
