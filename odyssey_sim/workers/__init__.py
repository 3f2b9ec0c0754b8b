"""Chunks of games on threads, processes or Dask."""
