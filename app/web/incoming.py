"""What a request says, beyond its parameters."""

from fastapi import Request


def raw_query(request: Request) -> str:
    """As sent, and without the cost of building `request.url`."""
    query: bytes = request.scope["query_string"]
    return query.decode("latin-1")


def is_htmx(request: Request) -> bool:
    return "hx-request" in request.headers
