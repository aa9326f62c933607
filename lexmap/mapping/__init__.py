"""Suggesting senses for synsets, scoring the suggestions, and selecting among them."""
