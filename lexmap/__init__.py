"""Link the synsets of a wordnet to the senses of a dictionary in another language."""

__version__ = "0.1.0.dev0"
