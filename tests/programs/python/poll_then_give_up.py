# ranks: 2
import time

from mpi4py import MPI

world = MPI.COMM_WORLD
tries, started, used = 0, time.perf_counter(), time.process_time()
while not world.iprobe(source=1 - world.rank) and tries < 40:
    tries += 1
    time.sleep(0.01)
print(tries, 0 <= time.process_time() - used < time.perf_counter() - started - 0.3)
