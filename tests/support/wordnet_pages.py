"""Using a new wordnet through its pages."""

from django.urls import reverse

from annotation.wordnets.models import Edit, Release, Wordnet
from tests.support.world import command, finish_jobs


class Pages:
    def __init__(self, world, who="owner"):
        self.client, self.wordnet = world.client(who), Wordnet.objects.get()

    def url(self, name, *arguments):
        return reverse(name, args=[self.wordnet.pk, *arguments])

    def listed(self, **query):
        nodes = self.client.get(self.url("wordnet"), query).context["nodes"]
        return {node.key: node.remark or ", ".join(node.words) for node in nodes}

    def synset(self, key):
        return self.client.get(self.url("wordnet-synset"), {"id": key})

    def relations(self, key):
        groups = self.synset(key).context["groups"]
        return {
            one.label: [node and node.key for node, _ in one.targets]
            for one in groups
            if one.targets
        }

    def post(self, url, **data):
        """The refusal, if there is one."""
        said = self.client.post(url, data, follow=True).context["messages"]
        return " ".join(str(one) for one in said if one.level_tag == "error")

    def edit(self, key, action, **data):
        return self.post(self.url("edit-synset"), id=key, action=action, **data)

    def relate(self, key, relation, target, verb="add"):
        return self.edit(key, f"{verb}-relation", relation=relation, target=target)

    def undo(self, edit=None):
        return self.post(self.url("undo-edit", (edit or Edit.objects.first()).pk))

    def add_concept(self, word, hypernym="", pos="n"):
        data = {"word": word, "pos": pos, "definition": f"arti {word}", "hypernym": hypernym}
        return self.client.post(self.url("new-concept"), data).url.partition("id=")[2]

    def release(self, **data):
        self.client.post(self.url("releases"), {"licence": "CC BY 4.0", **data})
        assert finish_jobs().state == "done"
        return Release.objects.first()

    def file(self, number, format="lmf"):
        return self.client.get(self.url("release-file", number, format)).content


def pages_of(world):
    """Make the wordnet "Ours" of the world's study, as its owner."""
    data = {"name": "Ours", "studies": [world.study.pk]}
    world.client("owner").post(reverse("new-wordnet"), data)
    return Pages(world)


def wordnet_on(world, files, ticks):
    """Import a source, and make a wordnet of one judge's ticks, which map synsets to senses."""
    command("import", "wordnet", *files, "--name", "source", "--language", "en")
    rows = "".join(f"first,{synset},{sense}\n" for synset, sense in ticks.items())
    links = world.write("links.csv", "judge,synset,sense\n" + rows)
    command("study", "own", "--suggestions", links, "--wordnet", "source", "--judges-per-synset", 1)
    command("import", "judgements", links, "--study", "own")
    command("wordnet", "Ours", "--study", "own", "--owner", "owner")
    return Pages(world)
