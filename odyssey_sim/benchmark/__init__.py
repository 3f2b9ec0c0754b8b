"""`benchmark`: speed and memory against the project's targets, as ratios measured in one run."""
