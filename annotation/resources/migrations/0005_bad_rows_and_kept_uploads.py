import django.db.models.deletion
from django.db import migrations, models

import annotation.common.models


class Migration(migrations.Migration):
    dependencies = [
        ("jobs", "0001_initial"),
        ("resources", "0004_language_codes_and_sense_keys"),
    ]

    operations = [
        migrations.AddField(
            model_name="resource",
            name="bad_rows",
            field=annotation.common.models.StoredName(blank=True, max_length=100),
        ),
        migrations.AddField(
            model_name="upload",
            name="bad_rows",
            field=annotation.common.models.StoredName(blank=True, max_length=100),
        ),
        migrations.AddField(
            model_name="upload",
            name="import_job",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="jobs.job",
            ),
        ),
    ]
