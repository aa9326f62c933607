"""What the ranker weighs, grouped by the reason that a person would give for it."""

from typing import NamedTuple

from lexmap.errors import translatable


class Reason(NamedTuple):
    features: tuple[str, ...]
    in_favour: str
    against: str


REASONS = {
    "definitions": Reason(
        ("gloss_definition", "words_genus", "examples"),
        translatable("its definition says what the synset's does"),
        translatable("its definition has little in common with the synset's"),
    ),
    "relatives": Reason(
        ("relatives_definition", "related", "gloss", "gloss_word"),
        translatable("it fits the concepts around the synset"),
        translatable("it does not fit the concepts around the synset"),
    ),
    "word": Reason(
        ("words_word", "translations", "unambiguous", "corpus", "cognate", "frequency"),
        translatable("its word is a good translation of the synset's words"),
        translatable("little leads from the synset's words to its word"),
    ),
    "class": Reason(
        ("same_class", "noun_clash"),
        translatable("the word class fits"),
        translatable("the word class does not fit"),
    ),
    "entry": Reason(
        ("sense_order", "sense_count", "synset_order", "length", "length_gap"),
        translatable("such entries are often right, by their place and length"),
        translatable("such entries are seldom right, by their place and length"),
    ),
    "encoder": Reason(
        (
            "encoder",
            "other_encoders",
            "encoder_definition",
            "encoder_contrast",
            "encoder_relative",
            "encoder_lead",
            "encoder_crowd",
        ),
        translatable("the encoder finds the two close in meaning"),
        translatable("the encoder finds the two far apart in meaning"),
    ),
    "competition": Reason(
        ("behind_best", "place", "behind_own_word"),
        translatable("it stands high among the suggestions, or among its word's senses"),
        translatable("other senses fit better"),
    ),
    "peers": Reason(
        ("like_peers", "defined_by_peers", "defines_peers"),
        translatable("it agrees with other likely senses"),
        translatable("it has little in common with the likely senses"),
    ),
    "rivals": Reason(
        ("over_rivals",),
        translatable("other synsets compete for it less than usual"),
        translatable("other synsets compete for it more than usual"),
    ),
}
FEATURES = tuple(name for reason in REASONS.values() for name in reason.features)
