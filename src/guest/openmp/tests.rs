use super::schedule::Division;
use super::tasks::Use;
use super::teams::{Bell, Delay, Teams};
use super::waits::{NewTask, Turn, Wait};
use crate::environment::{Environment, ScheduleKind};
use crate::testing::{Random, cases};

fn team_of(size: u32) -> Teams {
    let mut teams = Teams::new(size, Environment::default(), false);
    (1..size).for_each(|thread| teams.hire(0, thread));
    assert_eq!(teams.fork(0, 0, 64, 0), Some(size));
    for number in 1..size {
        assert_eq!(teams.turn(number), Ok(Turn::Join { team: 64, number }));
    }
    teams
}

/// As `GOMP_loop_guided_next` of gcc 12 gives them.
#[test]
fn guided_chunks_shrink_as_with_gcc() {
    let sizes = |chunk| {
        let division = Division { schedule: ScheduleKind::Guided.with_chunk(chunk), iterations: 100, threads: 4 };
        let chunks = std::iter::successors(division.chunk_after(0), |chunk| division.chunk_after(chunk.end));
        chunks.map(|chunk| chunk.end - chunk.start).collect::<Vec<_>>()
    };
    assert_eq!(sizes(1), [25, 19, 14, 11, 8, 6, 5, 3, 3, 2, 1, 1, 1, 1]);
    assert_eq!(sizes(7), [25, 19, 14, 11, 8, 7, 7, 7, 2]);
}

#[test]
fn static_shares_cover_each_iteration_once() {
    let mut random = Random(1);
    for _ in 0..cases(500) {
        let (iterations, threads, chunk) = (random.below(40) as u64, 1 + random.below(7) as u64, random.below(12));
        let division = Division { schedule: ScheduleKind::Static.with_chunk(chunk as i64), iterations, threads };
        let mut all = Vec::new();
        for thread in 0..threads {
            let share = division.share(thread);
            let own: Vec<u64> = (0..).map_while(|nth| share.chunk(nth)).flatten().collect();
            assert!(own.iter().all(|iteration| chunk == 0 || iteration / chunk as u64 % threads == thread));
            assert_eq!(share.total(), own.len() as u64);
            assert_eq!(share.ends_loop(), own.iter().any(|iteration| iteration + 1 == iterations));
            all.extend(own);
        }
        all.sort();
        assert!(all.into_iter().eq(0..iterations), "{division:?}");
    }
}

/// Thread 0 makes tasks while all threads take random turns. A thread that sleeps goes on only when it is rung.
#[test]
fn tasks_keep_their_dependences_and_no_thread_oversleeps() {
    let mut random = Random(2);
    for _ in 0..cases(200) {
        let (size, count) = (1 + random.below(4), random.below(30));
        let mut dependence = || (random.below(3) as u64, random.pick(&[Use::Read, Use::Write, Use::WriteInSet]));
        let uses: Vec<_> = (0..count).map(|_| [dependence(), dependence()]).collect();
        let conflicts = |earlier: usize, later: usize| {
            let differ = |&(address, kind): &(u64, Use)| {
                uses[later].iter().any(|other| other.0 == address && (other.1 != kind || kind == Use::Write))
            };
            uses[earlier].iter().any(differ)
        };
        let (mut teams, mut made, mut ended) = (team_of(size as u32), 0, vec![false; count]);
        let (mut running, mut sleeps, mut waits) = (vec![None; size], vec![false; size], vec![false; size]);
        loop {
            teams.rung.drain(..).for_each(|bell| {
                let Bell::Thread(thread) = bell else { panic!("no loop is ordered") };
                sleeps[thread as usize] = false;
            });
            let awake: Vec<usize> = (0..size).filter(|&thread| !sleeps[thread]).collect();
            assert!(!awake.is_empty(), "{uses:?}");
            let at = random.pick(&awake);
            let thread = at as u32;
            if at == 0 && made < count {
                let (address, dependences) = (made as u64 + 1, &uses[made]);
                let new = NewTask { address, site: 0, priority: 0, is_final: false, is_deferrable: true, dependences };
                assert_eq!(teams.spawn(0, &new), Ok(false));
                made += 1;
            } else if !std::mem::replace(&mut waits[at], true) {
                teams.wait(thread, Wait::End, 0);
            } else if let Some(task) = running[at].take() {
                ended[task] = true;
                teams.end_task(thread);
            } else {
                match teams.turn(thread) {
                    Ok(Turn::Run { task, .. }) => {
                        let task = task as usize - 1;
                        assert!((0..task).all(|earlier| ended[earlier] || !conflicts(earlier, task)), "{uses:?}");
                        running[at] = Some(task);
                    }
                    Ok(turn) => break assert_eq!((at, turn), (0, Turn::GoOn)),
                    Err(delay) => sleeps[at] = delay != Delay::GiveWay,
                }
            }
        }
        assert!(ended.iter().all(|&has_ended| has_ended));
        assert_eq!((teams.tasks.all.len(), teams.teams.len()), (1, 1), "only the initial task and team are left");
    }
}

#[test]
fn a_team_is_split_only_once_all_have_arrived() {
    let mut teams = team_of(3);
    teams.wait(0, Wait::Barrier, 7);
    teams.wait(1, Wait::End, 0);
    assert!(!teams.team(0).is_split());
    teams.wait(2, Wait::Barrier, 8);
    assert!(teams.team(0).is_split());
}
