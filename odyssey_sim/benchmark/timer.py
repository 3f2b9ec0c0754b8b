"""Run as a script beside any version: for each line of options for `simulate`, prints its CPU seconds."""

import json
import sys
import time

import odyssey_sim

if __name__ == "__main__":
    for line in sys.stdin:
        began = time.process_time()
        odyssey_sim.simulate(jobs=1, **json.loads(line))
        print(time.process_time() - began, flush=True)
