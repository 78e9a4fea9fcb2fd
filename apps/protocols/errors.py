"""The body of a refusal, as each protocol's clients expect it."""

from typing import Any

OPENAI_TYPES = {401: "authentication_error", 403: "permission_error", 429: "rate_limit_error", 500: "server_error"}
OPENAI_CODES = {401: "invalid_api_key", 404: "not_found", 413: "request_too_large", 429: "rate_limit_exceeded"}
INVALID_REQUEST = -32600


def agent_protocol(status: int, text: str) -> dict[str, Any]:
    return {"message": text, "detail": text}


def openai(status: int, text: str) -> dict[str, Any]:
    kind = OPENAI_TYPES.get(status, "invalid_request_error")
    return {"error": {"message": text, "type": kind, "param": None, "code": OPENAI_CODES.get(status)}}


def json_rpc(status: int, text: str) -> dict[str, Any]:
    return {"jsonrpc": "2.0", "id": None, "error": {"code": INVALID_REQUEST, "message": text}}
