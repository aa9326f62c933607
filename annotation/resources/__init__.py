"""Wordnets, dictionaries, translations and corpora."""
