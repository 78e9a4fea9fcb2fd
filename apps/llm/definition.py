"""What an operator says of an endpoint. The form and the API both pass through these checks."""

import json
from typing import Annotated

import httpx
from django.utils.translation import gettext as _
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, JsonValue, StringConstraints
from pydantic_core import PydanticCustomError

from apps.core.outbound.addresses import HOST
from apps.core.punctuation import commas

NAME_LENGTH, MODEL_LENGTH, URL_LENGTH, KEY_LENGTH, EXTRA_LENGTH = 100, 200, 500, 2000, 2000
MAX_PRICE, MAX_OUTPUT, MAX_TEMPERATURE, MAX_TIMEOUT = 1_000_000, 1_000_000, 2, 600
# Of a request's fields, those that make it the call that the trace shows.
OURS = ("model", "messages", "tools", "stream", "n")


def invalid(message: str) -> PydanticCustomError:
    return PydanticCustomError("invalid", "{message}", {"message": message})


def base_address(text: str) -> str:
    text = text.rstrip("/").removesuffix("/chat/completions")
    try:
        url = httpx.URL(text)
    except (httpx.InvalidURL, UnicodeError):
        url = httpx.URL()
    if url.scheme not in ("http", "https"):
        raise invalid(_("The address must begin with http:// or https://."))
    if not HOST.fullmatch(url.raw_host.decode()) or not (url.port is None or 0 < url.port < 65536):
        raise invalid(_("That is not a host name or an IP address with a port from 1 to 65535."))
    if url.userinfo or "?" in text or "#" in text:
        raise invalid(_("The address cannot hold a password or a query. Give the key in its own field."))
    return text


def sendable(key: str) -> str:
    if not (key.isascii() and key.isprintable()):
        raise invalid(_("A key can hold only ASCII letters, digits and signs. Copy it again."))
    return key


def harmless(extra: dict[str, JsonValue]) -> dict[str, JsonValue]:
    if taken := [name for name in OURS if name in extra]:
        raise invalid(_("AdSteward sets these itself: %(names)s.") % {"names": commas(taken)})
    if len(json.dumps(extra, ensure_ascii=False)) > EXTRA_LENGTH:
        raise invalid(_("They can take at most %(count)d characters.") % {"count": EXTRA_LENGTH})
    return extra


Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=NAME_LENGTH)]
ModelName = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MODEL_LENGTH)]
Address = Annotated[str, StringConstraints(strip_whitespace=True, max_length=URL_LENGTH), AfterValidator(base_address)]
Secret = Annotated[str, StringConstraints(strip_whitespace=True, max_length=KEY_LENGTH), AfterValidator(sendable)]
Price = Annotated[float, Field(ge=0, le=MAX_PRICE, description="For a million tokens, in any one currency.")]


class EndpointDefinition(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, hide_input_in_errors=True)

    name: Name
    base_url: Address = Field(description="The part before /chat/completions.")
    model: ModelName
    api_key: Secret | None = Field(default=None, repr=False, description="Null keeps the saved one; blank removes it.")
    sees_images: bool = False
    input_price: Price = 0
    cached_price: Price | None = None
    output_price: Price = 0
    temperature: float | None = Field(default=None, ge=0, le=MAX_TEMPERATURE)
    max_output: int | None = Field(default=None, ge=1, le=MAX_OUTPUT)
    timeout: float = Field(default=60, ge=1, le=MAX_TIMEOUT, description="The seconds that it may stay silent.")
    extra_body: Annotated[dict[str, JsonValue], AfterValidator(harmless)] = Field(
        default={}, description="Further fields of every request."
    )


# All but the key are columns of the same name.
STORED = [name for name in EndpointDefinition.model_fields if name != "api_key"]
