"""The addresses at which a phone may find this laptop. They are read from the system: no packet is sent."""

import ipaddress
import re
import socket
from collections.abc import Iterable

import psutil

_VIRTUAL = re.compile(r"^(br-|bridge|docker|tap|tun|utun|veth|virbr|wg|zt)|tailscale|virtual|vmnet|vpn", re.IGNORECASE)


def local_addresses() -> list[str]:
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    return likeliest_first(
        (name, entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
    )


def likeliest_first(interfaces: Iterable[tuple[str, str]]) -> list[str]:
    """From (interface, address) pairs: a home network first, and VPNs and virtual machines last."""
    ranked = []
    for name, text in interfaces:
        address = ipaddress.ip_address(text)
        if not (address.is_loopback or address.is_link_local):
            ranked.append((bool(_VIRTUAL.search(name)), not text.startswith("192.168."), not address.is_private, text))
    return list(dict.fromkeys(text for *_, text in sorted(ranked)))
