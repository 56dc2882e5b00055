"""Decides whether the sandbox may reach a host, and at which addresses."""

import ipaddress
import socket
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from desktop_app.config import endpoints
from desktop_app.workspace.sandbox.proxy.addresses import Address, Host, Network, is_local

Resolver = Callable[[str], list[Address]]


@dataclass(frozen=True, slots=True)
class Route:
    addresses: tuple[Address, ...]  # checked; none if the name could not be looked up here
    local: bool = False


@dataclass(frozen=True, slots=True)
class Refusal:
    needed: Host  # what a person would have to allow
    local: bool = False


@dataclass(frozen=True, slots=True)
class Policy:
    named: tuple[Host, ...] = ()  # by a person; with an address and a port, one may be local
    indexes: tuple[Host, ...] = ()  # in the user's own settings, so wherever they lead
    learned: tuple[Host, ...] = ()  # only where they are public
    any_public: bool = False

    @property
    def ports(self) -> list[Host]:
        """List the addresses and ports that a client may reach with no proxy."""
        hosts = [host for host in (*self.named, *self.indexes) if host.port and not host.name.startswith("*")]
        return list(dict.fromkeys(Host(str(address), host.port) for host in hosts for address in host.addresses))

    def decide(self, target: Host, resolve: Resolver, own_networks: Iterable[Network]) -> Route | Refusal:
        """Allow or refuse a target. A name is looked up once at most, and never if refused: a look-up can leak data."""
        networks = list(own_networks)
        known = target.addresses
        sounds_local = not known and endpoints.is_local(target.name)  # no stranger answers for such a name
        trusted = target in self.indexes or (sounds_local and target in self.named)
        allowed = trusted or self.any_public or any(host.covers(target) for host in (*self.named, *self.learned))
        if sounds_local and not trusted:
            return Refusal(target, local=True)
        if not allowed and not known:
            return Refusal(target.without_web_port())
        addresses = known or tuple(resolve(target.name))
        if not addresses:
            return Route(())
        public = tuple(address for address in addresses if not is_local(address, networks))
        if trusted:
            return Route(addresses, local=not public)
        if public and allowed:
            return Route(public)
        ports = self.ports
        if named := tuple(address for address in addresses if Host(str(address), target.port) in ports):
            return Route(named, local=not public)
        if public:
            return Refusal(target.without_web_port())
        return Refusal(target if known else Host(str(addresses[0]), target.port), local=True)


def look_up(name: str) -> list[Address]:
    try:
        found = socket.getaddrinfo(name, None, type=socket.SOCK_STREAM)
    except OSError:
        return []
    return list(dict.fromkeys(ipaddress.ip_address(str(entry[4][0]).partition("%")[0]) for entry in found))
