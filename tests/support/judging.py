"""Steps that tests of judging share."""

import json
import uuid

from django.urls import reverse
from lxml import html

from tests.support.world import command

# Against the test world's dictionary: bank's senses swap numbers, tepi loses its second, and lari
# gains one.
NEW_EDITION = """word,pos,definition
bank,n,simpanan darah untuk bantuan cepat
bank,n,Badan yang menyimpan uang.
tepi,n,tanah di sisi sungai
lari,v,bergerak cepat dengan kaki
lari,v,kabur dari penjara
lari,v,berpindah haluan
pinggir,n,sisi jalan atau sungai
"""


def long_study(world, size, judges_per_synset=1):
    """Make a study of the synsets "thing 0." and so on, with two senses each, for two judges."""
    from annotation.studies.models import Study
    from annotation.studies.team import add_roles

    synsets = (f"s{n},w{n},n,thing {n}." for n in range(size))
    senses = (f"w{n},sense {k}" for n in range(size) for k in "ab")
    for kind, name, lines in [
        ("wordnet", "things", ["id,words,pos,definition", *synsets]),
        ("dictionary", "words", ["word,definition", *senses]),
    ]:
        command("import", kind, world.write(f"{name}.csv", "\n".join(lines)), "--language", "en")
    lexicons = "--wordnet", "things", "--dictionary", "words"
    command("study", "long", *lexicons, "--judges-per-synset", judges_per_synset)
    study = Study.objects.get(name="long")
    for name, role in [("first", "judge"), ("second", "judge"), ("owner", "owner")]:
        add_roles(study, world.users[name], [role])
    return study


def carry_over(world):
    """Carry the test world's study over to a new edition, and return the new study."""
    from annotation.studies.models import Study

    command("import", "dictionary", world.write("new.csv", NEW_EDITION), "--edition-of", "kamus")
    command("carry", "pilot")
    return Study.objects.get(name="pilot (new)")


def current_answers(study):
    """Return the judge, synset and sense of each tick that counts."""
    from annotation.judging.exporting import judgement_rows

    return [tuple(row[:3]) for row in judgement_rows(study, names=True)[1]]


def proposal(word, definition=""):
    return {"none": "", "proposal": json.dumps([word, definition])}


class JudgesPage:
    """Makes the requests of the judge's page. Synsets are their positions in the study."""

    def __init__(self, world, name, study):
        self.client, self.study, self.ahead = world.client(name), study, []
        self.ids = list(study.items.order_by("position").values_list("pk", flat=True))

    def fill(self, most=21):
        """Fetch cards until there are enough, or no more."""
        while len(self.ahead) < most and self._post("prefetch", more=1).get("card"):
            pass
        return self.ahead

    def answer(self, position, **fields):
        self.ahead = [other for other in self.ahead if other != position]
        return self._post("answer", self.ids[position], token=uuid.uuid4(), none="none", **fields)

    def _post(self, view, *arguments, **fields):
        fields["ahead"] = [self.ids[position] for position in self.ahead]
        reply = self.client.post(reverse(view, args=[self.study.pk, *arguments]), fields).json()
        if reply["card"]:
            assert html.fromstring(reply["card"]).get("data-item") in reply["order"]
        self.ahead = [self.ids.index(int(item)) for item in reply["order"]]
        return reply
