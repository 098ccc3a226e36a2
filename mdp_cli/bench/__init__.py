"""Measuring speed and memory, for `mdp bench` and for the comparisons in benchmarks/."""
