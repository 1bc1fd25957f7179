"""Limits guesses at the password, for all workers and replicas together.

A browser that has signed in before has an allowance of its own. So strangers cannot shut it out,
even from the same address, as a whole classroom may be.
"""

from datetime import datetime, timedelta
from ipaddress import IPv6Address, ip_address

from sqlalchemy import Connection, delete, insert, select

from app.store import passwords
from app.store.logins import Login
from app.store.students import digest
from app.store.tables.teaching import password_tries as tries

WINDOW = timedelta(minutes=1)
FROM_ONE_SOURCE = 5
FROM_ALL_STRANGERS = 30

_STRANGER = "address/"


def source_of(earlier: Login | None, address: str) -> str:
    if earlier:
        return f"browser/{earlier.token_hash}"
    # Sixteen bits tell sources apart, and are too few to give the address back.
    return _STRANGER + digest(_network(address))[:4]


def admit(connection: Connection, source: str, now: datetime) -> timedelta | None:
    """Counts a try, or says how long to wait.

    It is counted before the password is checked, or guesses sent together would all get in.
    """
    passwords.current(connection, lock=True)
    connection.execute(delete(tries).where(tries.c.at <= now - WINDOW))
    limits = [(tries.c.source == source, FROM_ONE_SOURCE)]
    if source.startswith(_STRANGER):
        limits.append((tries.c.source.startswith(_STRANGER), FROM_ALL_STRANGERS))
    for counted, limit in limits:
        times = connection.scalars(select(tries.c.at).where(counted)).all()
        if len(times) >= limit:
            oldest: datetime = min(times)
            return oldest + WINDOW - now
    connection.execute(insert(tries), {"source": source, "at": now})
    return None


def forgive(connection: Connection, source: str) -> None:
    connection.execute(delete(tries).where(tries.c.source == source))


def _network(address: str) -> str:
    """One IPv6 subscriber has a whole /64 to choose from."""
    try:
        parsed = ip_address(address)
    except ValueError:
        return address
    if isinstance(parsed, IPv6Address):
        return str(parsed.ipv4_mapped or int(parsed) >> 64)
    return address
