"""The address at which the other laptops in a room can reach this one."""

import re
import socket
from ipaddress import IPv4Address

import psutil

EVERY_INTERFACE = "0.0.0.0"
# The interfaces of containers, virtual machines and VPNs, which the room cannot reach.
VIRTUAL = re.compile(
    r"docker|br-|veth|virbr|vbox|virtualbox|vmnet|vmware|u?tun|tap|wg|tailscale|zt", re.IGNORECASE
)


def own_addresses() -> list[str]:
    """This computer's IPv4 addresses, the likeliest first. It only lists the interfaces."""
    stats, found = psutil.net_if_stats(), []
    for interface, entries in psutil.net_if_addrs().items():
        if interface not in stats or not stats[interface].isup:
            continue
        for entry in entries:
            if entry.family != socket.AF_INET:
                continue
            address = IPv4Address(entry.address)
            if not address.is_loopback:
                doubts = (bool(VIRTUAL.search(interface)), address.is_link_local, address.is_global)
                found.append((doubts, entry.address))
    return [address for _, address in sorted(found)]
