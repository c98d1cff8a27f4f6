from mpi4py import MPI

comm = MPI.COMM_WORLD
rank, size = comm.Get_rank(), comm.Get_size()

pages = range(rank, 12, size)
print(f"I am rank {rank} of {size}. My pages:", *pages)

# Nobody goes on until all have got here.
comm.Barrier()
