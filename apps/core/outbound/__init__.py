"""The way to every address that an operator can name."""

from apps.core.outbound.addresses import Refused, Unreachable, checked_address, checked_addresses
from apps.core.outbound.http import Client, client, media_type_of

__all__ = ["Client", "Refused", "Unreachable", "checked_address", "checked_addresses", "client", "media_type_of"]
