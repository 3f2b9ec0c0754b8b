"""All use of numba's internals. Numba types a function and lowers it to LLVM IR; the rest is done here."""

from odyssey_sim.compiler.backend import primitives as primitives  # registers them with numba
