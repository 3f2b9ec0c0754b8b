"""The compiler proper. Numba types a function and lowers it to LLVM IR; the rest is done here."""

# Importing these registers them with numba.
from odyssey_sim.compiler.backend import primitives as primitives
from odyssey_sim.compiler.backend import vector_code as vector_code
