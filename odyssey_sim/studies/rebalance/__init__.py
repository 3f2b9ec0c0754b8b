"""The parts of `rebalance`: what may be turned, how games respond, and the search."""
