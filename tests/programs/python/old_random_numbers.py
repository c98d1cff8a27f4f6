# ranks: 1
import numpy as np

np.random.seed(5)
for draw in [
    lambda: np.random.poisson(5e9),
    lambda: np.random.poisson([0.5, 40, 3e12], (2, 3)),
    lambda: np.random.zipf(1.1, 12),
    lambda: np.random.zipf([1.05, 2.0, 4.0]),
    lambda: np.random.zipf(1.5),
    lambda: np.random.binomial(10**9, 1e-3, 2),
    lambda: np.random.geometric(1e-6, 2),
    lambda: np.random.negative_binomial(5, 1e-5, 2),
    lambda: np.random.hypergeometric(10**8, 10**9, 10**6),
    lambda: np.random.logseries(0.9999, 2),
    lambda: np.random.randint(-(2**40), 2**40, 2),
    lambda: np.random.choice(2**40, 2),
    lambda: np.random.RandomState(1).tomaxint(2),
    np.random.rand,
]:
    drawn = draw()
    print(type(drawn).__name__, np.asarray(drawn).dtype, np.asarray(drawn).tolist())
