from typing import Any

from django.db import migrations, models


def mark_abandoned_audits(apps: Any, schema_editor: Any) -> None:
    """Starting an audit used to take the earlier ones' unbegun synsets out of the audit."""
    audits = apps.get_model("adjudication", "Audit").objects.using(schema_editor.connection.alias)
    items = apps.get_model("studies", "Item").objects.using(schema_editor.connection.alias)
    for pk, sample in list(audits.values_list("pk", "sample")):
        if items.filter(pk__in={item for item, _sense in sample}, is_audited=False).exists():
            audits.filter(pk=pk).update(is_cancelled=True)


class Migration(migrations.Migration):
    dependencies = [("adjudication", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="audit", name="is_cancelled", field=models.BooleanField(default=False)
        ),
        migrations.RunPython(mark_abandoned_audits, migrations.RunPython.noop),
    ]
