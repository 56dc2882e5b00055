"""Which hosts and addresses the proxy allows. Nothing here looks a name up or connects."""

from ipaddress import ip_address, ip_network

import pytest

from desktop_app.workspace.sandbox.proxy.addresses import Host, is_local
from desktop_app.workspace.sandbox.proxy.connecting import upstream_for
from desktop_app.workspace.sandbox.proxy.policy import Policy, Refusal, Route

PUBLIC = "203.0.113.7"
LOCAL = """127.0.0.1 127.8.8.8 0.0.0.0 10.1.2.3 172.16.0.1 172.31.255.255 192.168.1.1 169.254.10.10 100.64.0.1
224.0.0.1 255.255.255.255 :: ::1 fe80::1 fc00::1 fd12::1 ff02::1 ::ffff:127.0.0.1 ::ffff:10.0.0.1 ::10.0.0.1
64:ff9b::10.0.0.1 2002:c0a8:101::1 2001::1"""


def hosts(*texts):
    return tuple(map(Host.parse, texts))


def decide(policy, target, *addresses):
    return policy.decide(Host.parse(target), lambda _: list(map(ip_address, addresses)), [])


def route(address, local=False):
    return Route((ip_address(address),), local)


@pytest.mark.parametrize("address", LOCAL.split())
def test_a_local_address_is_refused_under_any_public_name(address):
    assert is_local(ip_address(address), [])
    policy = Policy(named=hosts("a.example", "a.example:443"), learned=hosts("a.example"), any_public=True)
    verdict = decide(policy, "a.example:443", address)
    assert isinstance(verdict, Refusal) and verdict.local


@pytest.mark.parametrize("address", [PUBLIC, "172.32.0.1", "2001:db8::1", f"::ffff:{PUBLIC}", f"64:ff9b::{PUBLIC}"])
def test_other_addresses_are_public(address):
    assert not is_local(ip_address(address), [])


def test_this_machines_own_subnet_is_local_even_with_public_addresses():
    assert is_local(ip_address(PUBLIC), [ip_network("203.0.113.0/24")])


@pytest.mark.parametrize("name", ["127.1", "0x7f.1", "2130706433", "0177.0.0.1", "[::ffff:7f00:1]", "127.0.0.1."])
def test_every_spelling_of_an_address_is_that_address(name):
    assert decide(Policy(any_public=True), f"{name}:80") == Refusal(Host("127.0.0.1", 80), local=True)


@pytest.mark.parametrize("text", ["", "a b", "a/b", "me@a.example", "a.example:0", "a.example:99999", "[fe80::1%lo]"])
def test_what_is_no_host_is_refused(text):
    with pytest.raises(ValueError):
        Host.parse(text)


def test_a_name_covers_itself_and_a_wildcard_its_subdomains():
    policy = Policy(named=hosts("a.example", "*.b.example", "c.example:8443"))
    for target in ("A.Example.:443", "x.y.b.example:80", "c.example:8443"):
        assert decide(policy, target, PUBLIC) == route(PUBLIC)
    for target in ("x.a.example:443", "xb.example:443", "b.example:443", "c.example:443"):
        assert isinstance(decide(policy, target, PUBLIC), Refusal)


def test_a_refused_name_is_not_looked_up():
    assert Policy().decide(Host("a.example", 443), pytest.fail, []) == Refusal(Host("a.example"))


def test_only_the_public_addresses_of_a_name_are_used():
    assert decide(Policy(any_public=True), "a.example:443", "10.0.0.1", PUBLIC) == route(PUBLIC)


def test_a_named_local_address_opens_that_port_alone():
    policy = Policy(named=hosts("10.0.0.5:5432"), any_public=True)
    assert decide(policy, "10.0.0.5:5432") == decide(policy, "db.example:5432", "10.0.0.5") == route("10.0.0.5", True)
    assert decide(policy, "10.0.0.5:22") == Refusal(Host("10.0.0.5", 22), local=True)


def test_the_users_own_index_may_be_private_on_its_port():
    policy = Policy(indexes=hosts("mirror.example:443"))
    assert decide(policy, "mirror.example:443", "10.0.0.9") == route("10.0.0.9", True)
    assert isinstance(decide(policy, "mirror.example:22", "10.0.0.9"), Refusal)


@pytest.mark.parametrize(
    ("exempt", "direct"), [("", False), ("b.example", False), (".example", True), ("203.0.113.0/24", True), ("*", True)]
)
def test_no_proxy_is_honoured(monkeypatch, exempt, direct):
    monkeypatch.setenv("https_proxy", "proxy.example:3128")
    monkeypatch.setenv("no_proxy", exempt)
    monkeypatch.delenv("NO_PROXY", raising=False)
    assert (upstream_for(Host("a.example", 443), route(PUBLIC), "https", None) is None) == direct
