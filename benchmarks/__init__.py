"""Run with `pytest benchmarks`. A wrong result fails; a missed target is only reported."""
