"""Making a wordnet of studies, changing which ones, and deleting one that holds no work."""

from collections.abc import Sequence

from django.db import transaction

from annotation.accounts.models import User
from annotation.common.names import clean_name
from annotation.resources.bases import base_words, require_base
from annotation.studies.models import Study
from annotation.wordnets.models import Rank, Wordnet
from lexmap.errors import InputError
from lexmap.publishing.names import prefix_for


def save_wordnet(wordnet: Wordnet, studies: Sequence[Study], author: User | None = None) -> None:
    """A new one takes its source, its language and any base from the studies."""
    wordnet.name, is_new = clean_name(wordnet.name), wordnet.pk is None
    if is_new:
        if not studies:
            raise InputError("A wordnet needs at least one study.")
        wordnet.source, wordnet.language = studies[0].source, studies[0].target_language
        wordnet.prefix = prefix_for(wordnet.name)
        wordnet.base = wordnet.base or next((one.base for one in studies if one.base), None)
    for study in studies:
        if (study.source_id, study.target_language) != (wordnet.source_id, wordnet.language):
            raise InputError(
                "“{name}” does not link “{source}” to “{language}”, as the other studies do.",
                name=study.name,
                source=wordnet.source.name,
                language=wordnet.language,
            )
    if wordnet.base and not wordnet.base.successors.filter(pk=wordnet.pk or 0).exists():
        require_base(wordnet.base, wordnet.language)
        base_words(wordnet.base, wordnet.source)  # it refuses one that has nothing in common
    with transaction.atomic():
        if Wordnet.objects.filter(name__iexact=wordnet.name).exclude(pk=wordnet.pk or 0).exists():
            raise InputError("The name “{name}” is taken. Choose another.", name=wordnet.name)
        wordnet.state = ""
        wordnet.save()
        wordnet.studies.set(studies)
        if is_new and author:
            set_rank(wordnet, author, Rank.OWNER)


def set_rank(wordnet: Wordnet, user: User, rank: int | None) -> None:
    if rank:
        wordnet.collaborators.update_or_create(user=user, defaults={"rank": rank})
    else:
        wordnet.collaborators.filter(user=user).delete()


def delete_wordnet(wordnet: Wordnet) -> None:
    with transaction.atomic():
        if wordnet.edits.exists() or wordnet.releases.exists():
            raise InputError("This wordnet has edits or releases, so it stays.")
        wordnet.delete()
