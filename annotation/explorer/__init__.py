"""Nearest neighbours of words and concepts, and accepting word pairs as translations."""
