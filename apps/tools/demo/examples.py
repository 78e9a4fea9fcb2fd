from django.conf import settings

from apps.accounts.models import Member
from apps.tools import actions
from apps.tools.definition import Definition
from apps.tools.files import import_file
from apps.tools.models import Registration


def install_examples(operator: Member) -> None:
    with (settings.ASSETS / "fixtures" / "demo_tools.yaml").open("rb") as file:
        imported = import_file(operator, file)
    for each in imported:
        tool = Registration.objects.get(name=each.name)
        if each.needs_credential and tool.release and tool.release.latest:
            # The simulated platform takes any key.
            actions.save_version(
                operator, tool, Definition.model_validate(tool.release.latest.content), secret="simulated"
            )
        actions.publish_tool(operator, tool)
