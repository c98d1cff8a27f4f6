use super::*;
use proptest::prelude::*;
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::SeqCst};
use std::sync::{Condvar, Mutex};
use std::time::Duration;

struct Words {
    words: Vec<AtomicU32>,
    sleepers: (Mutex<()>, Condvar),
    notified: AtomicUsize,
    highest_written: AtomicUsize,
}

impl Words {
    fn new(size: usize) -> Words {
        let words = (0..size / 4).map(|_| AtomicU32::new(0)).collect();
        Words { words, sleepers: Default::default(), notified: 0.into(), highest_written: 0.into() }
    }
}

impl Shared for &Words {
    fn load(&self, word: usize) -> u32 {
        self.words[word / 4].load(SeqCst)
    }
    fn store(&self, word: usize, value: u32) {
        self.words[word / 4].store(value, SeqCst)
    }
    fn swap(&self, word: usize, value: u32) -> u32 {
        self.words[word / 4].swap(value, SeqCst)
    }
    fn or(&self, word: usize, bits: u32) -> u32 {
        self.words[word / 4].fetch_or(bits, SeqCst)
    }
    fn wait(&self, word: usize, expected: u32, timeout_ms: f64) {
        let lock = self.sleepers.0.lock().unwrap();
        if self.load(word) == expected {
            let (_lock, end) = self.sleepers.1.wait_timeout(lock, Duration::from_millis(timeout_ms as u64)).unwrap();
            assert!(!end.timed_out(), "nobody rang");
        }
    }
    fn notify(&self, _: usize) {
        let _lock = self.sleepers.0.lock().unwrap();
        self.notified.fetch_add(1, SeqCst);
        self.sleepers.1.notify_all();
    }
    fn write(&self, address: usize, bytes: &[u8]) {
        assert!(address.is_multiple_of(8) && bytes.len().is_multiple_of(8));
        self.highest_written.fetch_max(address + bytes.len(), SeqCst);
        for (index, word) in bytes.chunks(4).enumerate() {
            self.store(address + 4 * index, u32::from_le_bytes(word.try_into().unwrap()));
        }
    }
    fn append(&self, address: usize, length: usize, to: &mut Vec<u8>) {
        to.extend((address..address + length).step_by(4).flat_map(|word| self.load(word).to_le_bytes()));
    }
}

/// Room for rings of `capacity` bytes.
fn memory(ranks: usize, capacity: usize) -> (Words, Layout) {
    let size = Layout { workers: ranks, capacity }.control_bytes() + ranks * ranks * capacity;
    (Words::new(size), Layout::new(ranks, size))
}

fn frame(serial: usize, length: usize) -> Vec<u8> {
    (0..length).map(|index| (serial * 31 + index * 7) as u8).collect()
}

proptest! {
    #![proptest_config(crate::testing::seeded(64))]

    #[test]
    fn frames_arrive_whole_and_in_order(
        ranks in prop_oneof![1..5usize, Just(48)],
        steps in prop::collection::vec((0..49usize, 0..48usize, 0..300usize, 0..20usize, 0..49usize), 0..200),
    ) {
        let (words, layout) = memory(ranks, 64);
        let links: Vec<_> = (0..=ranks).map(|me| SharedWire::new(&words, layout, me, false)).collect();
        let mut sent = vec![vec![Vec::new(); ranks + 1]; ranks + 1];
        let mut arrived = sent.clone();
        let mut poll = |me: usize| links[me].receive().map(|frame| arrived[frame[0] as usize][me].push(frame)).is_some();
        for (serial, (from, to, length, head, polling)) in steps.into_iter().enumerate() {
            let (from, to) = (from % (ranks + 1), to % ranks);
            let (from, mut frame) = (if from == to { ranks } else { from }, frame(serial, length));
            frame.insert(0, from as u8);
            let (head, body) = frame.split_at(head.min(length));
            links[from].send(to, head, body);
            sent[from][to].push(frame);
            poll(polling % (ranks + 1));
        }
        let flushed = || links.iter().all(|link| (0..ranks).all(|to| link.has_flushed(to)));
        while !flushed() {
            (0..=ranks).for_each(|me| while poll(me) {});
        }
        (0..2 * ranks).for_each(|me| while poll(me % ranks) {});
        prop_assert_eq!(arrived, sent);
    }
}

#[test]
fn sleeping_threads_are_woken_for_frames_and_for_room() {
    const FRAMES: usize = 300;
    let (words, layout) = memory(3, 256);
    let length = |serial: usize| serial * 37 % 1000;
    std::thread::scope(|scope| {
        for me in 0..3 {
            let words = &words;
            scope.spawn(move || {
                let (link, next) = (SharedWire::new(words, layout, me, me == 0), (me + 1) % 3);
                let mut arrived = 0;
                for serial in 0..FRAMES {
                    link.send(next, &[], &frame(serial, length(serial)));
                    loop {
                        while let Some(got) = link.receive() {
                            assert_eq!(got, frame(arrived, length(arrived)));
                            arrived += 1;
                        }
                        if arrived > serial && link.has_flushed(next) {
                            break;
                        }
                        link.sleep(30_000.0);
                    }
                }
            });
        }
    });
}

#[test]
fn a_ring_that_keeps_emptying_stays_near_its_start_and_nobody_awake_is_notified() {
    let (words, layout) = memory(2, 4096);
    let [sender, receiver] = [0, 1].map(|me| SharedWire::new(&words, layout, me, false));
    for serial in 0..1000 {
        sender.send(1, &[1], &frame(serial, 23));
        assert_eq!(receiver.receive().unwrap()[1..], frame(serial, 23));
        assert_eq!(receiver.receive(), None);
    }
    assert_eq!(words.highest_written.load(SeqCst), layout.control_bytes() + 4096 + 4096 / 4);
    assert_eq!(words.notified.load(SeqCst), 0);
}
