"""An admin who uploads files and works on their preview."""

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from tests.support.world import finish_jobs


class Uploader:
    def __init__(self, world, kind, files, **fields):
        self.client = world.client("admin")
        chosen = [SimpleUploadedFile(name, content) for name, content in files.items()]
        self.url = self.client.post(reverse("upload", args=[kind]), {"file": chosen, **fields}).url
        self.look()

    def look(self):
        finish_jobs()
        response = self.client.get(self.url)
        self.text, self.form = response.text, response.context["form"]

    def post(self, action, **changes):
        values = {field.name: field.value() or "" for field in self.form or ()}
        return self.client.post(self.url, values | changes | {"action": action})

    def press(self, action, **changes):
        """Return the text of the next page, or None if that is the preview again."""
        url = self.post(action, **changes).url
        if url == self.url:
            return self.look()
        finish_jobs()
        return self.client.get(url).text
