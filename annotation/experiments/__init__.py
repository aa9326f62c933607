"""Grids of experiments: planning them, fanning them out over the workers, and their tables."""
