"""Where the server listens. This machine's addresses are read from its interfaces alone."""

import errno
import ipaddress
import re
import socket
from typing import NamedTuple

import ifaddr

from gm_console.rules.core.refusal import Refusal

USUAL_PORT = 8642
LOOPBACK = "127.0.0.1"
_VIRTUAL = re.compile("docker|br-|veth|virbr|vmnet|vbox|virtual|vethernet|tun|tap|wg|tailscale|zt")
_WINDOWS_IN_USE = (10013, 10048)


class Address(NamedTuple):
    host: str
    port: int

    def link(self, token: str = "") -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return f"http://{host}:{self.port}/{token}"

    @property
    def is_loopback(self) -> bool:
        return ipaddress.ip_address(self.host).is_loopback


def home_addresses() -> list[str]:
    """The private ones, with the likeliest to be the home network's first."""
    found = [
        (
            bool(_VIRTUAL.match(adapter.nice_name.lower())),
            not each.ip.startswith("192.168."),
            each.ip,
        )
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and (ip := ipaddress.ip_address(each.ip)).is_private
        if not (ip.is_loopback or ip.is_link_local)
    ]
    return [ip for *_, ip in sorted(found)] or [LOOPBACK]


def listen(host: str | None, port: int) -> tuple[socket.socket, Address]:
    """Returns the socket, and the address to give out."""
    try:
        ip = ipaddress.ip_address(LOOPBACK if host == "localhost" else host or home_addresses()[0])
    except ValueError:
        raise Refusal("bad_host", host=host) from None
    if not 0 <= port <= 65535:
        raise Refusal("bad_port", port=port)
    try:
        family = socket.AF_INET6 if ip.version == 6 else socket.AF_INET
        listener = socket.create_server((str(ip), port), family=family)
    except OSError as error:
        if error.errno in (errno.EADDRINUSE, *_WINDOWS_IN_USE):
            raise Refusal("port_busy", port=port) from None
        if error.errno == errno.EACCES:
            raise Refusal("bad_port", port=port) from None
        raise Refusal("bad_host", host=str(ip)) from None
    shown = home_addresses()[0] if ip.is_unspecified else str(ip)
    return listener, Address(shown, listener.getsockname()[1])
