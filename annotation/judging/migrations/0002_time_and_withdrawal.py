from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("judging", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="assignment",
            name="seconds",
            field=models.FloatField(null=True),
        ),
        migrations.AddField(
            model_name="batch",
            name="is_withdrawn",
            field=models.BooleanField(default=False),
        ),
    ]
