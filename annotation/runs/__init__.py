"""Runs: one method's scores and selection for a study."""
