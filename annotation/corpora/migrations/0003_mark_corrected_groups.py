from typing import Any

from django.db import migrations


def mark_corrected_groups(apps: Any, schema_editor: Any) -> None:
    """A correction used to show only as a confidence of 0, which faulty documents had too."""
    groups = apps.get_model("corpora", "Group").objects.using(schema_editor.connection.alias)
    groups.filter(confidence=0, document__fault=0).update(is_corrected=True)


class Migration(migrations.Migration):
    dependencies = [("corpora", "0002_corrections_and_use")]

    operations = [migrations.RunPython(mark_corrected_groups, migrations.RunPython.noop)]
