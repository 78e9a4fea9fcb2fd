from pydantic import JsonValue

from apps.tools.credentials import Credential
from apps.tools.definition import Definition
from apps.tools.tool import Arguments


def send(definition: Definition, values: Arguments, credential: Credential, seconds: float) -> JsonValue:
    raise NotImplementedError
