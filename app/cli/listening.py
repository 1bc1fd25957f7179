"""The server's socket, and the addresses at which people reach it."""

import errno
import os
import socket
import sys
from ipaddress import ip_address

import ifaddr

from app.cli.failure import fail

# Each browser keeps a few connections open, and the usual limit is 1,024 (on macOS, 256).
_OPEN_FILES = 10_240


def listen(host: str, port: int) -> socket.socket:
    allow_more_connections()
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            fail(f"Port {port} is in use. Stop what is using it, or choose another with --port.")
        reason = os.strerror(error.errno) if error.errno and error.errno > 0 else "Unknown host"
        fail(f"Cannot listen on {host}, port {port}: {reason}.")
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
    return listener


def directions(host: str, port: int, root_path: str) -> list[str]:
    """What to tell the person who started the server. `host` is the socket's own IP address."""

    def url(name: str) -> str:
        return f"http://[{name}]:{port}/" if ":" in name else f"http://{name}:{port}/"

    bound = ip_address(host)
    first = f"Bonsai is at {url('127.0.0.1' if bound.is_unspecified else host)}"
    if root_path:
        return [first, f"Its links need a proxy that serves it under {root_path}/."]
    if bound.is_loopback:
        return [first, "Only this machine can reach it. To let students in, add --host 0.0.0.0."]
    addresses = _network_addresses() if bound.is_unspecified else [host]
    return [first, *(f"Students on the same network open {url(each)}" for each in addresses)]


def _network_addresses() -> list[str]:
    own = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4]
    addresses = (ip_address(str(ip)) for ip in own)
    return [str(each) for each in addresses if not (each.is_loopback or each.is_link_local)]


def allow_more_connections() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(_OPEN_FILES, hard)), hard))
