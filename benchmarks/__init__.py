"""Benchmarks and accuracy figures. Run each with `python -m benchmarks.NAME`."""
