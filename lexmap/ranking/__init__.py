"""The ranker: evidence from the lexicons, translations and corpora, weighed by learning."""

from pathlib import Path

STARTING_WEIGHTS = Path(__file__).with_name("starting_weights.json")
