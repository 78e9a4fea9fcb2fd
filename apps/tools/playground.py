"""Running code that is not saved."""

from uuid import UUID

from django.utils.translation import gettext as _

from apps.accounts.models import Member
from apps.core.errors import Problem
from apps.tools.definition import Definition
from apps.tools.direct import Outcome, try_tool
from apps.tools.models import Registration
from apps.tools.registry import tool_from
from apps.tools.tool import Arguments

# No tool can have this name, so these runs count among no tool's calls.
NAME = "(playground)"
FIRST_CODE = """def run(arguments, context):
    print(arguments)
    return {"today": context["today"]}
"""
# The useful ones among those that the sandbox can import.
MODULES = (
    *("base64", "bisect", "collections", "copy", "csv", "dataclasses", "datetime", "decimal", "functools", "hashlib"),
    *("itertools", "json", "math", "random", "re", "statistics", "time", "typing", "unicodedata"),
)


def try_code(operator: Member, definition: Definition, arguments: Arguments, account_id: UUID | None = None) -> Outcome:
    """It stops before any write."""
    if definition.kind != "python":
        raise Problem(_("Only code can be run before it is saved. Save a draft, and try that."))
    unsaved = Registration(organisation_id=operator.organisation_id, name=NAME)
    return try_tool(operator, tool_from(unsaved, definition), arguments, account_id)
