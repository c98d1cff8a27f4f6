//! Windows under seeded schedules: results, the recorded pictures, and conflicts.

use crate::mpi::Role;
use crate::request::Mode;
use crate::testing::{Cluster, TestGuest, constant, seeded};
use crate::trace::{Call, Value};
use proptest::prelude::*;

struct Window<'a> {
    guest: &'a TestGuest,
    handle: i64,
    base: i64,
}

impl<'a> Window<'a> {
    async fn of(guest: &'a TestGuest, values: &[i32]) -> Window<'a> {
        let base = guest.store(values);
        let arguments = [base, size_of_val(values) as i64, 4, constant("MPI_INFO_NULL"), constant("MPI_COMM_WORLD")];
        Window { guest, base, handle: guest.get("MPI_Win_create", &arguments).await }
    }

    /// One `int` for each rank; `base` is that of the first.
    async fn shared(guest: &'a TestGuest) -> Window<'a> {
        let own = guest.store(&[0i64]);
        let arguments = [4, 4, constant("MPI_INFO_NULL"), constant("MPI_COMM_WORLD"), own];
        let handle = guest.get("MPI_Win_allocate_shared", &arguments).await;
        Window { guest, handle, base: guest.load::<i64>(own, 1)[0] - 4 * guest.rank as i64 }
    }

    async fn call(&self, name: &str, arguments: &[i64]) {
        self.guest.call(&format!("MPI_{name}"), &[arguments, &[self.handle]].concat()).await;
    }

    /// Put, Get, or Accumulate with a sum, of one `int`. Gives the origin's buffer.
    async fn access(&self, name: &str, value: i32, target: usize, displacement: i64) -> i64 {
        let (buffer, int) = (self.guest.store(&[value]), constant("MPI_INT"));
        let arguments = [buffer, 1, int, target as i64, displacement, 1, int, constant("MPI_SUM")];
        self.call(name, &arguments[..if name == "Accumulate" { 8 } else { 7 }]).await;
        buffer
    }

    async fn free(&self) {
        self.guest.call("MPI_Win_free", &[self.guest.store(&[self.handle])]).await;
    }
}

fn clusters() -> impl Strategy<Value = Cluster> {
    let modes = prop::sample::select(&[Mode::Check, Mode::Fast]);
    (1..6usize, any::<u64>(), modes).prop_map(|(ranks, seed, mode)| Cluster { seed, mode, ..Cluster::of(ranks) })
}

/// Each value that a one-sided call wrote is the sum of its sources. Gives how many there were.
fn check_sources(calls: &[Call]) -> usize {
    let mut checked = 0;
    for (call, buffer) in calls.iter().flat_map(|call| call.buffers.iter().map(move |buffer| (call, buffer))) {
        for (value, sources) in buffer.after.iter().zip(&buffer.sources).filter(|_| buffer.role == Role::Recv) {
            let mut suppliers: Vec<_> = call.one_sided_suppliers(buffer).unwrap().collect();
            suppliers.sort_by_key(|supplier| supplier.window_of.unwrap_or(call.rank));
            let operand = |(supplier, &(rank, index)): (&&crate::trace::Buffer, &(_, u32))| {
                assert_eq!(supplier.window_of.unwrap_or(call.rank), rank);
                let Value::Number(number) = supplier.before[index as usize] else { panic!("{supplier:?}") };
                number
            };
            assert_eq!(*value, Value::Number(suppliers.iter().zip(sources).map(operand).sum()), "{call:?}");
            checked += 1;
        }
    }
    checked
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn fences_complete_every_access_and_the_trace_explains_it(cluster in clusters()) {
        let ranks = cluster.ranks;
        let outcome = cluster.run(async |guest| {
            let (me, window) = (guest.rank as i32, Window::of(guest, &[-1, 100, 7 * guest.rank as i32]).await);
            let next = (guest.rank + 1) % ranks;
            window.call("Win_fence", &[0]).await;
            window.access("Put", me, next, 0).await;
            window.access("Accumulate", me + 1, 0, 1).await;
            let fetched = window.access("Get", -1, next, 2).await;
            window.call("Win_fence", &[0]).await;
            [guest.load::<i32>(window.base, 2), guest.load(fetched, 1)].concat()
        });
        prop_assert_eq!(check_sources(&outcome.calls), if cluster.mode == Mode::Check { 3 * ranks } else { 0 });
        let ranks = ranks as i32;
        let sum = |rank| if rank == 0 { 100 + ranks * (ranks + 1) / 2 } else { 100 };
        let expected = (0..ranks).map(|rank| vec![(rank + ranks - 1) % ranks, sum(rank), 7 * ((rank + 1) % ranks)]);
        prop_assert_eq!(outcome.finished(), expected.collect::<Vec<_>>());
    }

    #[test]
    fn an_exclusive_lock_loses_no_update(cluster in clusters(), is_shared: bool) {
        let outcome = cluster.run(async |guest| {
            let window = if is_shared { Window::shared(guest).await } else { Window::of(guest, &[0]).await };
            for round in 0..4 {
                window.call("Win_lock", &[constant("MPI_LOCK_EXCLUSIVE"), 0, 0]).await;
                if is_shared && round % 2 == guest.rank % 2 {
                    guest.overwrite(window.base, &[guest.load::<i32>(window.base, 1)[0] + 100]);
                } else {
                    let old = window.access("Get", -1, 0, 0).await;
                    window.call("Win_flush", &[0]).await;
                    window.access("Put", guest.load::<i32>(old, 1)[0] + 100, 0, 0).await;
                }
                window.call("Win_unlock", &[0]).await;
            }
            window.free().await;
            guest.load::<i32>(window.base, 1)[0]
        });
        let seen = outcome.finished();
        let owners = if is_shared { cluster.ranks } else { 1 };
        prop_assert_eq!(&seen[..owners], vec![400 * cluster.ranks as i32; owners]);
    }

    #[test]
    fn an_access_waits_for_its_targets_post(cluster in clusters()) {
        let ranks = cluster.ranks;
        let outcome = cluster.run(async |guest| {
            let (window, mut seen) = (Window::of(guest, &[0]).await, Vec::new());
            let world: i64 = guest.get("MPI_Comm_group", &[constant("MPI_COMM_WORLD")]).await;
            let only = async |rank: usize| guest.get::<i64>("MPI_Group_incl", &[world, 1, guest.store(&[(rank % ranks) as i32])]).await;
            for round in 1..4 {
                guest.overwrite(window.base, &[10 * round]);
                window.call("Win_post", &[only(guest.rank + ranks - 1).await, 0]).await;
                window.call("Win_start", &[only(guest.rank + 1).await, 0]).await;
                window.access("Accumulate", round, (guest.rank + 1) % ranks, 0).await;
                window.call("Win_complete", &[]).await;
                window.call("Win_wait", &[]).await;
                seen.extend(guest.load::<i32>(window.base, 1));
            }
            seen
        });
        prop_assert_eq!(outcome.finished(), vec![[11, 22, 33]; ranks]);
    }

    #[test]
    fn stores_to_a_shared_window_follow_a_chain_of_messages(cluster in clusters()) {
        let outcome = cluster.run(async |guest| {
            let (window, me) = (Window::shared(guest).await, guest.rank as i64);
            let signal = |peer| [0, 0, constant("MPI_INT"), peer, 0, constant("MPI_COMM_WORLD"), constant("MPI_STATUS_IGNORE")];
            if me > 0 {
                guest.call("MPI_Recv", &signal(me - 1)).await;
            }
            guest.overwrite(window.base + 4 * me, &[guest.load::<i32>(window.base, guest.rank).iter().sum::<i32>() + 1]);
            if guest.rank + 1 < cluster.ranks {
                guest.call("MPI_Send", &signal(me + 1)).await;
            }
            window.call("Win_fence", &[0]).await;
            guest.load::<i32>(window.base, cluster.ranks)
        });
        prop_assert_eq!(outcome.finished(), vec![Vec::from_iter((0..cluster.ranks).map(|rank| 1 << rank)); cluster.ranks]);
    }

    #[test]
    fn conflicts_do_not_depend_on_the_schedule(
        seed: u64,
        uses in prop::array::uniform3((prop::sample::select(&["Put", "Get", "Accumulate", "nothing"]), 0..2i64)),
        stored in prop::option::of(0..2i64),
    ) {
        let outcome = Cluster { seed, ..Cluster::of(3) }.run(async |guest| {
            let (window, (name, at)) = (Window::of(guest, &[0, 0]).await, uses[guest.rank]);
            window.call("Win_fence", &[0]).await;
            stored.inspect(|at| guest.overwrite(window.base + 4 * at, &[-1]));
            if name != "nothing" {
                window.access(name, 1, 0, at).await;
            }
            window.call("Win_fence", &[0]).await;
        });
        let made: Vec<_> = uses.into_iter().filter(|&(name, _)| name != "nothing").collect();
        let clash = |one: &(&str, i64), other: &(&str, i64)| one.1 == other.1 && (one.0 != other.0 || one.0 == "Put");
        let conflicts = (0..made.len()).any(|later| made[..later].iter().any(|earlier| clash(earlier, &made[later])));
        prop_assert_eq!(outcome.alarms().contains(&"accesses-conflict"), conflicts);
        prop_assert_eq!(outcome.alarms().contains(&"store-conflicts"), made.iter().any(|&(_, at)| Some(at) == stored));
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    /// Ranks 1 and 2 each reach the same `int` of rank 0. Rank 3 has no part in it but to pass a message on.
    #[test]
    fn locked_accesses_conflict_unless_something_orders_them(
        seed: u64,
        names in prop::array::uniform2(prop::sample::select(&["Put", "Get", "Accumulate"])),
        exclusive: [bool; 2],
        signal in prop::sample::select(&["none", "message", "relay", "barrier", "early", "late"]),
    ) {
        let is_early = signal == "early" && exclusive == [false; 2];
        let outcome = Cluster { seed, ..Cluster::of(4) }.run(async |guest| {
            let (window, world) = (Window::of(guest, &[0]).await, constant("MPI_COMM_WORLD"));
            let pass = async |name, peer| guest.call(name, &[0, 0, constant("MPI_INT"), peer, 0, world, constant("MPI_STATUS_IGNORE")]).await;
            let access = async || {
                let kind = if exclusive[guest.rank - 1] { "MPI_LOCK_EXCLUSIVE" } else { "MPI_LOCK_SHARED" };
                window.call("Win_lock", &[constant(kind), 0, 0]).await;
                window.access(names[guest.rank - 1], 1, 0, 0).await;
                if is_early {
                    pass(["MPI_Send", "MPI_Recv"][guest.rank - 1], 3 - guest.rank as i64).await;
                }
                window.call("Win_unlock", &[0]).await;
            };
            if guest.rank == 1 || (guest.rank, signal) == (2, "late") {
                access().await;
            }
            match (signal, guest.rank) {
                ("message" | "late", 1) => _ = pass("MPI_Send", 2).await,
                ("message" | "late", 2) => _ = pass("MPI_Recv", 1).await,
                ("relay", 1) => _ = pass("MPI_Send", 3).await,
                ("relay", 2) => _ = pass("MPI_Recv", 3).await,
                ("relay", 3) => _ = (pass("MPI_Recv", 1).await, pass("MPI_Send", 2).await),
                ("barrier", _) => _ = guest.call("MPI_Barrier", &[world]).await,
                _ => {}
            }
            if guest.rank == 2 && signal != "late" {
                access().await;
            }
            window.free().await;
        });
        let is_ordered = exclusive.contains(&true) || ["message", "relay", "barrier"].contains(&signal);
        let clash = names[0] != names[1] || names[0] == "Put";
        prop_assert_eq!(outcome.alarms(), vec!["accesses-conflict"; usize::from(clash && !is_ordered)]);
    }
}

#[test]
fn each_wrong_order_of_calls_is_named() {
    let cases = [
        ("Put", "outside-epoch"),
        ("last-fence Put", "outside-epoch"),
        ("fence Put", "access-not-completed"),
        ("fence Put lock", "access-not-completed"),
        ("fence Put first-fence", "broken-no-precede"),
        ("unwritten-fence Put fence", "broken-no-put"),
        ("fence lock Put unlock fence", "lock-between-fences"),
        ("fence Put fence lock Put unlock fence", ""),
        ("lock lock", "epoch-still-open"),
        ("lock fence", "epoch-still-open"),
        ("lock free", "epoch-still-open"),
        ("lock_all unlock", "epoch-not-open"),
        ("unlock", "target-not-locked"),
        ("fence flush", "target-not-locked"),
        ("complete", "epoch-not-open"),
        ("wait", "epoch-not-open"),
        ("lock Put Get unlock", "accesses-conflict"),
        ("lock Put flush_local Get unlock", "accesses-conflict"),
        ("lock Get flush_local Put unlock", ""),
        ("lock Put flush Get unlock fence Put fence Get last-fence lock Get unlock free", ""),
    ];
    for (calls, expected) in cases {
        let outcome = Cluster::of(1).run(async |guest| {
            let window = Window::of(guest, &[0]).await;
            for call in calls.split(' ') {
                match call {
                    "Put" | "Get" => _ = window.access(call, 1, 0, 0).await,
                    "first-fence" => window.call("Win_fence", &[constant("MPI_MODE_NOPRECEDE")]).await,
                    "last-fence" => window.call("Win_fence", &[constant("MPI_MODE_NOSUCCEED")]).await,
                    "unwritten-fence" => window.call("Win_fence", &[constant("MPI_MODE_NOPUT")]).await,
                    "lock" => window.call("Win_lock", &[constant("MPI_LOCK_SHARED"), 0, 0]).await,
                    "free" => window.free().await,
                    "complete" | "wait" => window.call(&format!("Win_{call}"), &[]).await,
                    _ => window.call(&format!("Win_{call}"), &[0]).await,
                }
            }
        });
        assert_eq!(outcome.alarms().join(" "), expected, "{calls}");
    }
}
