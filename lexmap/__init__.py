"""Link the synsets of a wordnet to the senses of a dictionary in another language."""

__version__ = "0.2.0.dev0"
