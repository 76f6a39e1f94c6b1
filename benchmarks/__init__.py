"""Measurements beside the best alternatives. Run one with `python -m benchmarks.NAME`."""
