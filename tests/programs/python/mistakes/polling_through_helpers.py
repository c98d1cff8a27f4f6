# ranks: 3
# finding: deadlock
import sys
import time

from mpi4py import MPI

world = MPI.COMM_WORLD


class Inbox:
    def __init__(self):
        self.requests = [world.irecv(source=1, tag=tag) for tag in range(2)]
        self.lines = iter(["never read"])

    def has_mail(self):
        return any(request.test()[0] for request in self.requests)  # <- here


if world.rank == 0:
    inbox = Inbox()
    while not inbox.has_mail():
        time.sleep(0.001)
elif world.rank == 1:
    source = 0
    while True:
        status = MPI.Status()
        if world.Iprobe(source, status=status):  # <- here
            break
        source = (source + 2) % 4
else:
    done = False
    while not done:
        for source in range(world.Get_size()):
            done |= world.iprobe(source=source)  # <- here
        sys.stdout.flush()
