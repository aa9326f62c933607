"""Grids of the paper's experiments: running them, and pivoting their results into tables."""
