from django.db import migrations

import apps.core.fields


class Migration(migrations.Migration):
    dependencies = [
        ("traces", "0003_model_path"),
    ]

    operations = [
        migrations.AlterField(
            model_name="step",
            name="input",
            field=apps.core.fields.OrderedJSONField(null=True),
        ),
    ]
