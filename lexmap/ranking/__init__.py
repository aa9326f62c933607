"""The ranker: evidence from the lexicons, translations and corpora, weighed by learning."""
