import numpy as np
from mpi4py import MPI

comm = MPI.COMM_WORLD
rank, size = comm.Get_rank(), comm.Get_size()

cards = scores = None
if rank == 0:
    cards = np.arange(10, 10 + 2 * size, dtype="i")
    scores = np.zeros(size, dtype="i")
hand = np.zeros(2, dtype="i")

comm.Scatter(cards, hand, root=0)

score = np.array([hand.sum()], dtype="i")
print(hand[0], "+", hand[1], "=", score[0])

comm.Gather(score, scores, root=0)
