from django.db import connection, migrations, models
from django.db.migrations.state import ProjectState

from apps.project.migrating import State


def migration(*operations):
    made = migrations.Migration("step", "shop")
    made.operations = operations
    return made


def table(name, **fields):
    return migrations.CreateModel(name, [("id", models.AutoField(primary_key=True)), *fields.items()])


def link(to):
    return models.ForeignKey(f"shop.{to}", models.CASCADE, null=True)


def statements(state):
    steps = [
        migration(table("Owner"), table("Tag", owner=link("Owner"))),
        migration(
            table("Item", owner=link("Owner"), parent=link("Item"), tags=models.ManyToManyField("shop.Tag")),
            migrations.AddField("Owner", "favourite", link("Item")),
            migrations.AddField("Item", "fans", models.ManyToManyField("shop.Owner", related_name="likes")),
            migrations.AddIndex("Item", models.Index(fields=["owner", "parent"], name="by_owner")),
            migrations.AddConstraint("Tag", models.UniqueConstraint(fields=["owner"], name="one_tag")),
        ),
        migration(migrations.AlterField("Owner", "id", models.BigAutoField(primary_key=True))),
        migration(table("Note", owner=link("Owner"))),
    ]
    sent = []
    for step in steps:
        if isinstance(state, State):
            state.prepare_for(step)
        with connection.schema_editor(collect_sql=True) as editor:
            step.apply(state, editor)
        sent += editor.collected_sql
    return sorted(sent)


def test_the_sql_is_djangos_even_for_a_change_that_follows_relations_backwards(db):
    ours = statements(State())
    assert ours == statements(ProjectState())
    widened = {each.split('"')[1] for each in ours if '"owner_id" TYPE bigint' in each}
    assert widened == {"shop_tag", "shop_item", "shop_item_fans"}
