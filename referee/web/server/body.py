"""The JSON that a page posts."""

import json

from starlette.requests import Request

from referee.core.errors import InputError
from referee.core.game import Json


async def read_body(request: Request) -> Json:
    try:
        body = await request.json()
        json.dumps(body, ensure_ascii=False).encode()  # half a surrogate pair could not even be quoted in a refusal
    except (ValueError, RecursionError):
        body = None
    if not isinstance(body, dict):
        raise InputError("Ce message est illisible.", "This message cannot be read.")
    return body
