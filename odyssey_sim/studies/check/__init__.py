"""The parts of `check`: its spec, the metrics, the baseline, the judging and the reports for CI."""
