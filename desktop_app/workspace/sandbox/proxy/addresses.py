"""Hosts and ports, and which addresses belong to this machine or its local network."""

import ipaddress
import re
import socket
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urlsplit

import psutil

Address = ipaddress.IPv4Address | ipaddress.IPv6Address
Network = ipaddress.IPv4Network | ipaddress.IPv6Network

LOOPBACK = (ipaddress.ip_address("127.0.0.1"), ipaddress.ip_address("::1"))
WEB_PORTS = {"http": 80, "https": 443}

# Spelled out, since what Python calls private differs between its versions.
_LOCAL = tuple(
    map(
        ipaddress.ip_network,
        (
            "0.0.0.0/8",  # this machine
            "127.0.0.0/8",
            "10.0.0.0/8",  # private
            "172.16.0.0/12",
            "192.168.0.0/16",
            "100.64.0.0/10",  # carrier-grade NAT, and mesh VPNs
            "169.254.0.0/16",  # link-local, where clouds keep their metadata
            "168.63.129.16/32",  # and where Azure keeps more
            "192.0.0.0/24",  # protocol assignments
            "198.18.0.0/15",  # benchmarks, and some virtual machines
            "224.0.0.0/3",  # multicast, reserved and broadcast
            "2001::/23",  # protocol assignments, with Teredo's tunnels
        ),
    )
)
_GLOBAL_IPV6 = ipaddress.ip_network("2000::/3")
_NAT64 = ipaddress.ip_network("64:ff9b::/96")
_NAME = re.compile(r"[a-z0-9_-]{1,63}(\.[a-z0-9_-]{1,63})*")
_LONGEST_NAME = 253


@dataclass(frozen=True, slots=True)
class Host:
    """A name or an address, in one spelling, and perhaps a port."""

    name: str  # an IPv6 address has no brackets
    port: int | None = None

    @classmethod
    def parse(cls, text: str) -> "Host":
        """Read `name`, `name:port` or `[address]:port`. The name may start with `*.`, or raise ValueError."""
        wildcard = "*." if text.startswith("*.") else ""
        rest = text.removeprefix(wildcard)
        parts = urlsplit(f"//{rest}")
        if parts.netloc != rest or "@" in rest or not parts.hostname or parts.port == 0:
            raise ValueError(f"{text!r} is not a host")
        return cls(wildcard + _normalized(parts.hostname), parts.port)

    @classmethod
    def of_url(cls, url: str) -> "Host":
        """Read an http or https URL's host, with the port that it implies, or raise ValueError."""
        parts = urlsplit(url)
        if parts.scheme not in WEB_PORTS or not parts.hostname or parts.port == 0:
            raise ValueError("it is no http or https URL")
        return cls(_normalized(parts.hostname), parts.port or WEB_PORTS[parts.scheme])

    def __str__(self) -> str:
        name = f"[{self.name}]" if ":" in self.name else self.name
        return name if self.port is None else f"{name}:{self.port}"

    @property
    def addresses(self) -> tuple[Address, ...]:
        """The addresses that need no look-up: its own if it is one, and loopback's for `localhost`."""
        if self.name.rpartition(".")[2] == "localhost":
            return LOOPBACK
        try:
            return (ipaddress.ip_address(self.name),)
        except ValueError:
            return ()

    def without_web_port(self) -> "Host":
        return Host(self.name) if self.port in WEB_PORTS.values() else self

    def covers(self, target: "Host") -> bool:
        if self.port not in (None, target.port):
            return False
        return target.name.endswith(self.name[1:]) if self.name.startswith("*.") else target.name == self.name


def _normalized(name: str) -> str:
    if "%" not in name:
        with suppress(ValueError):
            address = ipaddress.ip_address(name)
            return str(getattr(address, "ipv4_mapped", None) or address)
    plain = name.removesuffix(".").encode("idna").decode().lower()
    if len(plain) > _LONGEST_NAME or not _NAME.fullmatch(plain):
        raise ValueError(f"{name!r} is not a host")
    try:
        return socket.inet_ntoa(socket.inet_aton(plain))  # a resolver reads 0x7f.1 as an address
    except OSError:
        return plain


def is_local(address: Address, own_networks: Iterable[Network]) -> bool:
    """Tell whether an address leads to this machine or its local network, also from inside an IPv6 one."""
    networks = (*_LOCAL, *own_networks)
    if isinstance(address, ipaddress.IPv6Address):
        if address in _NAT64:
            return is_local(ipaddress.IPv4Address(address.packed[-4:]), networks)
        if address.ipv4_mapped:
            return is_local(address.ipv4_mapped, networks)
        if address not in _GLOBAL_IPV6 or (address.sixtofour and is_local(address.sixtofour, networks)):
            return True
    return any(address in network for network in networks)


def own_networks() -> list[Network]:
    """List the subnets of this machine's interfaces. Its addresses and its neighbours' may well be public ones."""
    networks = []
    for entries in psutil.net_if_addrs().values():
        for entry in entries:
            if entry.family in (socket.AF_INET, socket.AF_INET6):
                address = ipaddress.ip_address(entry.address.partition("%")[0])
                bits = int(ipaddress.ip_address(entry.netmask)).bit_count() if entry.netmask else 0
                networks.append(ipaddress.ip_network((address, bits or address.max_prefixlen), strict=False))
    return networks
