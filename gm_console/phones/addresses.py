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
_VIRTUAL_NAME = re.compile(
    r"(docker|br-|veth|virbr|vmnet|vmenet|vbox|vnic|u?tun|tap|wg|zt|ppp|ipsec|feth|lx[cd]|cni|podman"
    r"|bridge\d)",
    re.IGNORECASE,
)
_VIRTUAL_WORD = re.compile(
    "virtual|vethernet|hyper-v|vmware|vpn|wireguard|wintun|tunnel|tailscale|zerotier|hamachi"
    "|nordlynx|anyconnect|warp|amnezia|outline|loopback|bluetooth",
    re.IGNORECASE,
)
"""On Windows an adapter goes by its description, in which these may stand anywhere."""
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


def _is_virtual(name: str) -> bool:
    return bool(_VIRTUAL_NAME.match(name) or _VIRTUAL_WORD.search(name))


def home_addresses(chosen: str | None = None) -> list[str]:
    """The private ones: the GM's choice, and then the likeliest to be the home network's."""
    found = [
        (
            each.ip != chosen,
            any(map(_is_virtual, (adapter.nice_name, each.nice_name))),
            not each.ip.startswith("192.168."),
            each.ip,
        )
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and (ip := ipaddress.ip_address(each.ip)).is_private
        if not (ip.is_loopback or ip.is_link_local)
    ]
    return [ip for *_, ip in sorted(found)] or [LOOPBACK]


def listen(host: str | None, port: int, chosen: str | None) -> tuple[socket.socket, Address]:
    """Returns the socket, and the address to give out."""
    try:
        ip = ipaddress.ip_address(
            LOOPBACK if host == "localhost" else host or home_addresses(chosen)[0]
        )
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
    shown = home_addresses(chosen)[0] if ip.is_unspecified else str(ip)
    return listener, Address(shown, listener.getsockname()[1])
