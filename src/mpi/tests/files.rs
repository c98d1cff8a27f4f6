//! MPI-IO and the C library's system calls on one file system, under seeded schedules.

use crate::testing::{Cluster, Random, TestGuest, constant, seeded};
use proptest::prelude::*;

async fn open(guest: &TestGuest) -> i64 {
    let mode = constant("MPI_MODE_CREATE") | constant("MPI_MODE_RDWR");
    let arguments = [constant("MPI_COMM_WORLD"), guest.store(b"data\0"), mode, constant("MPI_INFO_NULL")];
    guest.get("MPI_File_open", &arguments).await
}

async fn whole_file(guest: &TestGuest) -> Vec<i32> {
    let (fd, room) = (guest.call("mpilab_open", &[-1, guest.store(b"data\0"), 0]).await, guest.store(&[0i32; 256]));
    guest.load(room, guest.call("mpilab_read", &[fd, room, 1024]).await as usize / 4)
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn interleaved_views_fill_one_file(seed: u64, ranks in 1..5usize, block in 1..4usize, counts in [0..9usize, 0..9]) {
        let (int, ignore, total) = (constant("MPI_INT"), constant("MPI_STATUS_IGNORE"), counts[0] + counts[1]);
        let place = |rank: usize, index: usize| index / block * block * ranks + rank * block + index % block;
        let outcome = Cluster { seed, ..Cluster::of(ranks) }.run(async |guest| {
            let (file, mine) = (open(guest).await, guest.store(&Vec::from_iter((0..total).map(|index| place(guest.rank, index) as i32))));
            let sizes = [block * ranks, block, block * guest.rank].map(|size| guest.store(&[size as i32]));
            let filetype: i64 = guest.get("MPI_Type_create_subarray", &[1, sizes[0], sizes[1], sizes[2], constant("MPI_ORDER_C"), int]).await;
            guest.call("MPI_Type_commit", &[guest.store(&[filetype])]).await;
            guest.call("MPI_File_set_view", &[file, 0, int, filetype, guest.store(b"native\0"), constant("MPI_INFO_NULL")]).await;
            guest.call("MPI_File_write", &[file, mine, counts[0] as i64, int, ignore]).await;
            guest.call("MPI_File_write_all", &[file, mine + 4 * counts[0] as i64, counts[1] as i64, int, ignore]).await;
            let back = guest.store(&vec![-1; total]);
            guest.call("MPI_File_read_at", &[file, 0, back, total as i64, int, ignore]).await;
            assert_eq!(guest.load::<i32>(back, total), guest.load::<i32>(mine, total));
            whole_file(guest).await
        });
        let mut expected = vec![0; total.checked_sub(1).map_or(0, |last| place(ranks - 1, last) + 1)];
        (0..ranks).for_each(|rank| (0..total).for_each(|index| expected[place(rank, index)] = place(rank, index) as i32));
        prop_assert_eq!(outcome.finished(), vec![expected; ranks]);
    }

    #[test]
    fn the_shared_pointer_gives_each_write_its_own_place(seed: u64, ranks in 1..6i32) {
        let outcome = Cluster { seed, ..Cluster::of(ranks as usize) }.run(async |guest| {
            let (file, me) = (open(guest).await, guest.rank as i32);
            for (name, count) in [("MPI_File_write_shared", 1), ("MPI_File_write_ordered", me)] {
                let arguments = [file, guest.store(&[me; 5]), count.into(), constant("MPI_INT"), constant("MPI_STATUS_IGNORE")];
                guest.call(name, &arguments).await;
            }
            let mut written = whole_file(guest).await;
            written[..ranks as usize].sort_unstable();
            written
        });
        let expected: Vec<i32> = (0..ranks).chain((0..ranks).flat_map(|rank| vec![rank; rank as usize])).collect();
        prop_assert_eq!(outcome.finished(), vec![expected; ranks as usize]);
    }

    #[test]
    fn reading_ahead_never_hides_a_write_before_a_barrier(seed: u64) {
        const READ_WRITE_CREATE: i64 = 0o102;
        let outcome = Cluster { seed, ..Cluster::of(2) }.run(async |guest| {
            let fd = guest.call("mpilab_open", &[-1, guest.store(b"data\0"), READ_WRITE_CREATE]).await;
            let (mut random, mut model, mut position, room) = (Random(seed), Vec::new(), 0, guest.store(&[0u8; 8]));
            for step in 1..40u8 {
                let (writer, start, length) = (random.below(2), random.below(60), 1 + random.below(8));
                model.resize(model.len().max(start + length), 0);
                model[start..][..length].fill(step);
                if writer == guest.rank {
                    guest.call("mpilab_write_at", &[fd, guest.store(&[step; 8]), length as i64, start as i64]).await;
                }
                guest.call("MPI_Barrier", &[constant("MPI_COMM_WORLD")]).await;
                for _ in 0..random.below(4) {
                    let read = guest.call("mpilab_read", &[fd, room, 3]).await as usize;
                    assert_eq!(guest.load::<u8>(room, read), Vec::from_iter(model.iter().copied().skip(position).take(3)));
                    position += read;
                }
                if random.below(8) == 0 {
                    position = guest.call("mpilab_seek", &[fd, start as i64, 0]).await as usize;
                }
                guest.call("MPI_Barrier", &[constant("MPI_COMM_WORLD")]).await;
            }
        });
        prop_assert_eq!(outcome.finished(), [(), ()]);
    }
}
