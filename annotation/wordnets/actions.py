"""What each button on a synset's page does, and whether what it showed still holds."""

import re
from collections.abc import Mapping
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from annotation.common.stale import require_unchanged
from annotation.resources.models import Word
from annotation.wordnets.access import Visitor
from annotation.wordnets.editing import Editor
from annotation.wordnets.history import edits_for
from annotation.wordnets.models import Wordnet
from annotation.wordnets.nodes import node_of
from annotation.wordnets.sheets import unchecked_words, words_of
from lexmap.errors import InputError
from lexmap.lexicon import fold
from lexmap.publishing.constraints import Edge

# Semicolons and commas in several scripts, but not the comma of a name such as 2,4-D.
_SEPARATOR = re.compile(r"[;\u061b\uff1b\u060c\u3001\uff0c]|(?<!\d),|,(?!\d)")


def typed_words(wordnet: Wordnet, text: str) -> list[str]:
    """Return the words between commas, unless the whole is a known phrase, such as a proverb."""
    dictionaries = wordnet.studies.values("target")
    if (
        Word.objects.filter(resource__in=dictionaries, text=fold(text)).exists()
        or wordnet.lemmas.filter(folded=fold(text)).exists()
    ):
        return [text]
    words: dict[str, str] = {}
    for word in filter(None, map(str.strip, _SEPARATOR.split(text))):
        words.setdefault(fold(word), word)
    if not words:
        raise InputError("Type something first.")
    return list(words.values())


def last_edit_id(visitor: Visitor, key: str) -> int | None:
    """Return the version of a synset as a whole."""
    return edits_for(visitor, key).values_list("pk", flat=True).first()


@transaction.atomic
def apply_action(visitor: Visitor, key: str, data: dict[str, Any], sent: Mapping[str, Any]) -> str:
    """Make the edit of a valid `EditForm`. Returns what the editor must be told, if anything."""
    editor = Editor(visitor.wordnet, visitor.user)
    verb, _hyphen, kind = data["action"].partition("-")
    if kind == "definition":
        stored = node_of(visitor, key).definition
        if data["text"] != stored:
            require_unchanged(sent, stored)
            editor.define(key, data["text"])
        return ""
    if kind == "word" and data["word"] and verb == "add":
        return _add_words(visitor, editor, key, data["word"], sent)
    if kind == "concept" and verb == "remove":
        require_unchanged(sent, last_edit_id(visitor, key))
        editor.remove_concept(key)
    elif kind == "word" and data["word"] and verb == "restore":
        editor.restore_word(key, data["word"])
    elif kind == "word" and data["word"]:
        editor.remove_words(key, [data["word"]])
    elif kind == "unchecked":
        waiting = unchecked_words(words_of(visitor, key))
        require_unchanged(sent, waiting)
        (editor.add_words if verb == "add" else editor.remove_words)(key, waiting)
    elif kind == "example" and data["text"]:
        editor.set_example(key, data["text"], is_present=verb == "add")
    elif kind == "relation" and data["target"]:
        editor.relate(Edge(key, data["relation"], data["target"]), is_present=verb == "add")
    else:
        raise InputError("Type something first.")
    return "" if editor.has_edited else _("Nothing changed, because that was done already.")


def _add_words(
    visitor: Visitor, editor: Editor, key: str, text: str, sent: Mapping[str, Any]
) -> str:
    """A word that the synset shows keeps its spelling, in whatever case it is typed."""
    shown = {fold(word.text): word for word in words_of(visitor, key) if word.state != "removed"}
    new, there = list[str](), list[str]()
    for word in typed_words(visitor.wordnet, text):
        entry = shown.get(fold(word))
        if entry and entry.state == "member":
            there.append(entry.text)
        else:
            require_unchanged(sent, entry and entry.state)  # as its Confirm button showed it
            new.append(entry.text if entry else word)
    editor.add_words(key, new)
    notice = _("The synset has this already: {words}. To respell a word, remove it first.")
    return notice.format(words=", ".join(there)) if there else ""
