"""Serving synsets to judges, and keeping their answers."""
