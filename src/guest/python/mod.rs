//! A Python program as MPI sees it. `assets/guest/python/` is the other side.
//!
//! mpi4py makes several C calls for one method. The guest says where each method, a *step*, begins and ends,
//! and what its arguments are, so that the trace and the findings speak of the program's own calls.

mod arrays;
mod method_call;
mod news;
pub(super) mod objects;
mod orders;
mod problem;
mod recording;
mod steps;
mod variables;

pub use steps::MethodCalls;

use super::Guest;
use crate::mpi::abi::{In, Opaque, Out};
use crate::mpi::{Result, Settings, functions};
use crate::program::Script;
use serde_json::json;
use std::rc::Rc;

functions!(
    /// Writes what to run as JSON, if it fits. Returns the room that it needs.
    async fn mpilab_python_script(guest: &Rc<Guest>, into: Out<Opaque>, room: i64) -> Result<i64> {
        let Some(Script { main, open, sources }) = &guest.reporter.objects.program.script else { return Ok(0) };
        let (args, Settings { rank, ranks, checking, .. }) =
            (guest.args.get(1..).unwrap_or_default(), guest.mpi.settings);
        let text = json!({
            "main": main, "open": open, "sources": sources, "args": args, "rank": rank, "ranks": ranks, "isChecked": checking,
            "variables": guest.inspector.as_deref().map(variables::settings),
            "host": guest.mpi.settings.host_name(),
        });
        let text = text.to_string();
        if text.len() as i64 <= room {
            into.write_bytes(&guest.mpi, text.as_bytes())?;
        }
        Ok(text.len() as i64)
    }

    /// Takes news as JSON, with the bytes of an array and of its owner. Answers in the bits that `steps.py` names.
    #[is(TellsNothing)]
    async fn mpilab_python_news(
        guest: &Rc<Guest>,
        news: In<Opaque>,
        length: i64,
        array: i64,
        array_length: i64,
        owner: i64,
        owner_length: i64,
    ) -> Result<i32> {
        let news = serde_json::from_slice(&guest.mpi.read_bytes("news", news.address, length as u64)?);
        let (Some(steps), Ok(news)) = (&guest.python, news) else { return Ok(0) };
        let bytes = |start: i64, length: i64| start..start.saturating_add(length);
        let (news, elements) = variables::hear(guest, steps, news, bytes(array, array_length));
        guest.clock.simulated().iter().for_each(|clock| clock.is_excused.set(elements > 0));
        news.into_iter()
            .for_each(|news| steps.hear(guest, news, bytes(array, array_length), bytes(owner, owner_length)));
        let bits = [guest.mpi.settings.checking, guest.collector.wants_proof(), steps.has_communicated.get()];
        Ok(bits.into_iter().rev().fold(elements as i32, |answer, bit| answer << 1 | i32::from(bit)))
    }
);
