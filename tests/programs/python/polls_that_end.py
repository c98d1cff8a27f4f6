# ranks: 8
# No message comes, and each rank's loop ends by a count that it keeps in another place.
import itertools
import random
import time

import numpy as np
from mpi4py import MPI

world = MPI.COMM_WORLD
TURNS = 60


def iprobe():
    time.sleep(0.005)
    return world.iprobe()


class Clock:
    __slots__ = ("ticks",)

    @property
    def test(self):
        self.ticks += 1
        return self.ticks > TURNS


def in_a_property(clock=Clock()):  # noqa: B008
    clock.ticks = 0
    while not iprobe() and not clock.test:
        pass


def in_an_iterator():
    left = iter(range(TURNS))
    while not iprobe() and next(left, None) is not None:
        pass


def in_an_outer_loop():
    for _ in itertools.repeat(None, TURNS):
        again = [1, 1]
        while again:
            iprobe()
            again.pop()


def in_a_closure():
    count = 0

    def sleep():
        nonlocal count
        count += 1
        return count > TURNS

    while not (iprobe() or sleep()):
        pass


def in_an_array():
    counts = np.zeros(2)
    view = counts[1:]
    while not iprobe() and view[0] < TURNS:
        view += 1


def in_a_generator_of_numbers():
    random.seed(2)
    while not iprobe() and random.random() > 0.01:
        pass


def in_an_operator():
    class Fuse:
        left = TURNS

        def __bool__(self):
            type(self).left -= 1
            return self.left > 0

    fuse = Fuse()
    while fuse:
        iprobe()


def in_the_time():
    end = time.time() + 0.3
    while not iprobe() and time.time() < end:
        pass


loops = [in_a_property, in_an_iterator, in_an_outer_loop, in_a_closure]
loops += [in_an_array, in_a_generator_of_numbers, in_an_operator, in_the_time]
loops[world.rank]()
print("ended")
