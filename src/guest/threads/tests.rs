use super::locks::{Attempt, How, Locks};
use super::scheduler::{Outcome, Reason, Threads, Wait};
use crate::cluster::Time;

fn wait(address: u64, until: Option<u64>) -> Wait {
    Wait { address, reason: Reason::Condition, until: until.map(Time), site: 0, is_repeated: false }
}

fn next(threads: &Threads) -> Option<(u32, u64)> {
    threads.next().map(|time| (threads.current(), time.0))
}

#[test]
fn the_earliest_thread_runs_and_equal_ones_take_turns() {
    let threads = Threads::default();
    assert_eq!([5, 5, 2].map(|time| threads.start(Time(time))), [1, 2, 3]);
    let turn = || {
        threads.give_way(Time(5));
        next(&threads).unwrap()
    };
    assert_eq!([turn(), turn(), turn(), turn(), turn()], [(3, 2), (1, 5), (2, 5), (0, 5), (3, 5)]);
}

#[test]
fn a_wake_takes_the_longest_waiting_to_the_later_clock_and_ends_its_timeout() {
    let threads = Threads::default();
    threads.start(Time(0));
    threads.start(Time(0));
    for (until, time) in [(Some(50), 9), (Some(40), 1)] {
        threads.wait(wait(8, until), Time(time));
        next(&threads);
    }
    assert!(threads.wake_one(16, Time(4)).is_none());
    assert_eq!(threads.wake_one(8, Time(4)).map(|(thread, _)| thread), Some(0));
    threads.time_out(Time(40));
    threads.end(Time(4));
    assert_eq!((next(&threads), threads.outcome().0), (Some((0, 9)), Outcome::Woken));
    threads.wait(wait(8, None), Time(9));
    assert_eq!((next(&threads), threads.outcome().0), (Some((1, 40)), Outcome::TimedOut));
    assert!(threads.are_others_asleep() && !threads.are_others_idle());
}

#[test]
fn a_number_is_used_again_only_after_a_join() {
    let threads = Threads::default();
    threads.start(Time(0));
    threads.give_way(Time(0));
    next(&threads);
    threads.end(Time(0));
    next(&threads);
    assert_eq!(threads.start(Time(0)), 2);
    [1, 2].into_iter().for_each(|number| threads.forget(number));
    assert_eq!([threads.start(Time(0)), threads.start(Time(0))], [1, 3]);
}

#[test]
fn each_kind_of_lock_admits_whom_posix_says() {
    let again = |how, thread| {
        let mut locks = Locks::default();
        locks.take(8, how, 1, 0);
        (locks.take(8, how, thread, 0), locks.give_back(8, thread))
    };
    assert_eq!(
        [again(How::Plain, 1), again(How::Plain, 2)],
        [(Attempt::Busy, Some(true)), (Attempt::Busy, Some(true))]
    );
    assert_eq!(again(How::Recursive, 1), (Attempt::Taken, Some(false)));
    assert_eq!(again(How::Recursive, 2), (Attempt::Busy, None));
    assert_eq!(again(How::ErrorChecking, 1), (Attempt::Own, Some(true)));
    assert_eq!(again(How::Shared, 2), (Attempt::Taken, Some(false)));
}

#[test]
fn a_writer_gets_in_when_the_last_reader_leaves_and_a_promise_holds() {
    let mut locks = Locks::default();
    (1..=3).for_each(|reader| _ = locks.take(8, How::Shared, reader, 0));
    assert_eq!(locks.take(8, How::ErrorChecking, 4, 0), Attempt::Busy);
    assert_eq!([1, 1, 3, 2].map(|reader| locks.give_back(8, reader)), [Some(false), None, Some(false), Some(true)]);
    locks.promise(8, 4);
    assert_eq!([1, 4].map(|thread| locks.take(8, How::Recursive, thread, 0)), [Attempt::Busy, Attempt::Taken]);
    locks.orphan(4);
    assert_eq!(locks.take(8, How::Recursive, 4, 0), Attempt::Busy);
}
