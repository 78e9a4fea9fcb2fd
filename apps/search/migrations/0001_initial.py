import uuid

import django.contrib.postgres.fields
import django.contrib.postgres.indexes
import django.db.models.deletion
import django.db.models.functions.comparison
import django.utils.timezone
import pgvector.django.halfvec
import pgvector.django.indexes
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0001_initial"),
    ]

    operations = [
        pgvector.django.VectorExtension(),
        migrations.CreateModel(
            name="Embedder",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("name", models.CharField(max_length=500)),
                ("url", models.CharField(blank=True, max_length=500)),
                ("sealed_key", models.TextField(blank=True)),
                ("in_use", models.BooleanField(default=False)),
                ("by_default", models.BooleanField(default=False)),
                (
                    "organisation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="accounts.organisation"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Collection",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now, editable=False)),
                ("group_count", models.PositiveIntegerField(default=0)),
                ("item_count", models.PositiveIntegerField(default=0)),
                ("length", models.PositiveBigIntegerField(default=0)),
                (
                    "organisation",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="accounts.organisation"
                    ),
                ),
                (
                    "embedder",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.RESTRICT, related_name="collections", to="search.embedder"
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Frequency",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "collection_id", "term", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("term", models.IntegerField()),
                ("group_count", models.IntegerField()),
                ("item_count", models.IntegerField()),
                (
                    "collection",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="search.collection",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Group",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.UUIDField()),
                ("item_count", models.PositiveIntegerField()),
                ("length", models.PositiveIntegerField()),
                ("bag", models.BinaryField()),
                (
                    "collection",
                    models.ForeignKey(
                        db_constraint=False,
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="search.collection",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.UUIDField()),
                ("digest", models.UUIDField(db_index=True)),
                ("width", models.PositiveSmallIntegerField()),
                ("vector", pgvector.django.halfvec.HalfVectorField(null=True)),
                ("text", models.TextField(blank=True)),
                ("terms", django.contrib.postgres.fields.ArrayField(base_field=models.IntegerField(), size=None)),
                (
                    "collection",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="search.collection",
                    ),
                ),
                (
                    "group",
                    models.ForeignKey(
                        db_constraint=False,
                        on_delete=django.db.models.deletion.DO_NOTHING,
                        related_name="+",
                        to="search.group",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="embedder",
            constraint=models.UniqueConstraint(fields=("organisation", "name", "url"), name="one_embedder_a_name"),
        ),
        migrations.AddConstraint(
            model_name="embedder",
            constraint=models.UniqueConstraint(
                condition=models.Q(("in_use", True)), fields=("organisation",), name="one_embedder_in_use"
            ),
        ),
        migrations.AddConstraint(
            model_name="group",
            constraint=models.UniqueConstraint(fields=("collection", "key"), name="one_group_a_key"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=django.contrib.postgres.indexes.GinIndex(fields=["terms"], name="entry_terms"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(
                condition=models.Q(("width", 0)), fields=["collection", "id"], name="entry_without_vector"
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=pgvector.django.indexes.HnswIndex(
                django.contrib.postgres.indexes.OpClass(
                    django.db.models.functions.comparison.Cast(
                        "vector", pgvector.django.halfvec.HalfVectorField(dimensions=384)
                    ),
                    name="halfvec_ip_ops",
                ),
                condition=models.Q(("width", 384)),
                name="entry_vector_384",
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=pgvector.django.indexes.HnswIndex(
                django.contrib.postgres.indexes.OpClass(
                    django.db.models.functions.comparison.Cast(
                        "vector", pgvector.django.halfvec.HalfVectorField(dimensions=768)
                    ),
                    name="halfvec_ip_ops",
                ),
                condition=models.Q(("width", 768)),
                name="entry_vector_768",
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=pgvector.django.indexes.HnswIndex(
                django.contrib.postgres.indexes.OpClass(
                    django.db.models.functions.comparison.Cast(
                        "vector", pgvector.django.halfvec.HalfVectorField(dimensions=1024)
                    ),
                    name="halfvec_ip_ops",
                ),
                condition=models.Q(("width", 1024)),
                name="entry_vector_1024",
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=pgvector.django.indexes.HnswIndex(
                django.contrib.postgres.indexes.OpClass(
                    django.db.models.functions.comparison.Cast(
                        "vector", pgvector.django.halfvec.HalfVectorField(dimensions=1536)
                    ),
                    name="halfvec_ip_ops",
                ),
                condition=models.Q(("width", 1536)),
                name="entry_vector_1536",
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=pgvector.django.indexes.HnswIndex(
                django.contrib.postgres.indexes.OpClass(
                    django.db.models.functions.comparison.Cast(
                        "vector", pgvector.django.halfvec.HalfVectorField(dimensions=2560)
                    ),
                    name="halfvec_ip_ops",
                ),
                condition=models.Q(("width", 2560)),
                name="entry_vector_2560",
            ),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=pgvector.django.indexes.HnswIndex(
                django.contrib.postgres.indexes.OpClass(
                    django.db.models.functions.comparison.Cast(
                        "vector", pgvector.django.halfvec.HalfVectorField(dimensions=4000)
                    ),
                    name="halfvec_ip_ops",
                ),
                condition=models.Q(("width", 4000)),
                name="entry_vector_4000",
            ),
        ),
    ]
