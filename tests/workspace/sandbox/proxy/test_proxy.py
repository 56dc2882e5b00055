"""The proxy, as an agent and a person meet it."""

import base64
import os

import pytest

from desktop_app.client.queries import reading
from desktop_app.client.runs import access, starting
from desktop_app.client.runs.access import AccessKind
from desktop_app.workspace.sandbox.proxy.user_settings import read_user_settings
from tests.support.model import call, launch
from tests.support.processes import until
from tests.support.repositories import Project
from tests.support.web import Site, SocksSite

PAGE = "the page"
pytestmark = pytest.mark.usefixtures("user")


def shell(command, **rights):
    return call("shell", command=command, **rights)


def get(host, options="", **rights):
    return shell(f"curl -sS -m 20 --noproxy '' {options} http://{host}/", **rights)


def results(model):
    return model.requests[-1].results


def record(rig):
    return {(each.subject, each.outcome) for each in access.record(rig.run_id)}


def test_only_allowed_hosts_are_reached_and_all_are_on_the_record(rig, model, web):
    model.script["root"] = [get(host, tunnel) for host in ("a.example", "b.example") for tunnel in ("", "-p")]
    rig.run(yes=False, hosts="a.example")
    plain, tunnelled, *refused = results(model)
    assert PAGE in plain and PAGE in tunnelled
    assert all("b.example is not an allowed host" in result and PAGE not in result for result in refused)
    assert record(rig) == {("a.example", "reached"), ("b.example", "refused")}
    assert [request[:2] for request in web.requests] == [
        ("GET", "http://a.example/"),
        ("CONNECT", "a.example:80"),
        ("GET", "/"),
    ]


def test_the_login_of_the_users_proxy_goes_to_that_proxy_alone(rig, model, web):
    model.script["root"] = [get("a.example", "-p"), shell("env")]
    rig.run()
    tunnel, inside = (headers["Proxy-Authorization"] for _, _, headers in web.requests)
    assert tunnel == f"Basic {base64.b64encode(b'me:p@ss').decode()}" and inside is None
    assert "p%40ss" not in results(model)[1]


def test_a_socks_proxy_is_honoured(rig, model, monkeypatch):
    model.script["root"] = [get("a.example")]
    with SocksSite() as proxy:
        monkeypatch.setenv("https_proxy", f"socks5://me:word@{proxy.address}")
        monkeypatch.setenv("http_proxy", f"socks5://me:word@{proxy.address}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        rig.run()
    assert PAGE in results(model)[0] and proxy.requests[0] == ("SOCKS", "a.example", "me:word")


def test_a_large_body_passes_both_ways(rig, model, web):
    echo = "head -c 900000 /dev/urandom > /tmp/a; curl -sS --data-binary @/tmp/a http://a.example/ | cmp - /tmp/a"
    model.script["root"] = [shell(echo)]
    rig.run()
    assert results(model) == ["[Exit code 0. No output.]"]


@pytest.mark.parametrize("flag", ["yes", "network"])
def test_yes_and_network_allow_public_hosts_and_not_this_machine(rig, model, web, site, names, flag):
    names.add("inside.example")
    local = [site.address, f"localhost:{site.server_port}", f"inside.example:{site.server_port}"]
    model.script["root"] = [get(host) for host in ("a.example", *local)]
    rig.finish(starting.start_run(rig.open().session, rig.workspace, prompt="@root go", **{flag: True}))
    public, *refused = results(model)
    assert PAGE in public and not site.requests
    assert all("on this machine or its local network" in result for result in refused)


def test_neither_setup_nor_a_command_with_the_network_reaches_this_machine(rig, model, site):
    visit = f"curl -sS -m 20 --noproxy '' http://{site.address}"
    model.script["root"] = [shell(f"{visit}/command", network=True)]
    rig.run(setup=f"{visit}/setup; true")
    assert [path for _, path, _ in site.requests] == []
    assert "on this machine or its local network" in results(model)[0]


def test_a_named_local_port_works_for_a_client_that_knows_no_proxy(rig, model, site):
    def by_hand(server):
        return shell(f"exec 3<>/dev/tcp/127.0.0.1/{server.server_port} && printf 'GET / HTTP/1.0\\n\\n' >&3 && cat <&3")

    with Site() as other:
        model.script["root"] = [by_hand(site), by_hand(other)]
        rig.run(hosts=f"localhost:{site.server_port}")
    assert PAGE in results(model)[0] and not other.requests
    assert record(rig) == {(f"localhost:{site.server_port}", "reached")}


def test_a_named_private_address_is_listened_for_inside_the_sandbox(rig, model):
    model.script["root"] = [shell("cat /proc/net/tcp")]  # to connect would lead off this machine
    rig.run(hosts="10.0.0.5:5432")
    assert "0500000A:1538" in results(model)[0]


@pytest.mark.parametrize("always", [False, True])
def test_a_person_allows_a_host_for_the_run_or_the_workspace(either_database, rig, model, web, always):
    model.script["root"] = [get("a.example"), get("a.example", network=True)]
    rig.start(yes=False)
    (ask,) = rig.until(reading.inbox)
    assert [each.subject for each in access.asked_for(ask.id)] == ["a.example"]
    access.allow_asked(rig.session, ask.id, always=always)
    rig.finish()
    assert [PAGE in result for result in results(model)] == [False, True]
    model.script["root"] = [get("a.example")]
    rig.run(yes=False)
    assert (PAGE in results(model)[0]) == always


def test_a_denied_host_is_not_asked_for_again(rig, model, web):
    model.script["root"] = [get("a.example", network=True)] * 3
    rig.start(yes=False)
    (ask,) = rig.until(reading.inbox)
    access.deny_asked(rig.session, ask.id, "Use the vendored copy.")
    rig.finish()
    assert "Use the vendored copy." in results(model)[1] and "not an allowed host" in results(model)[2]
    assert not web.requests and not access.refusals([rig.run_id])


def test_the_command_line_shows_allows_and_revokes(retinue, model, site):
    def run():
        return retinue("run", "--prompt", "@root go", "--json").finish()

    model.script["root"] = [get(site.address)]
    first = run()
    run_id = first.json()["id"]
    assert f"retinue allow {run_id} {site.address}" in first.err
    assert [(each["name"], each["outcome"]) for each in retinue("access", "--json").json()["record"]] == [
        (site.address, "refused")
    ]
    assert "needs a port" in retinue("allow", run_id, "localhost").finish(2).err
    retinue("allow", run_id, f"http://{site.address}/x", "--always").finish()
    run()
    retinue("allow", run_id, site.address, "--revoke").finish()
    run()
    assert len(site.requests) == 1


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a terminal")
def test_a_terminal_asks_for_what_was_refused(retinue, model, site):
    model.script["root"] = [get(site.address), get(site.address, network=True)]
    keyboard, terminal = os.openpty()
    try:
        run = retinue("run", "--prompt", "@root go", stdin=terminal)
        until(lambda: "y allows that for this run" in run.err)
        os.write(keyboard, b"y\n")
        run.finish()
    finally:
        os.close(keyboard)
        os.close(terminal)
    assert PAGE in results(model)[1]


def test_hosts_are_learned_from_the_first_setup_alone(rig, model, web, site, workspace):
    project = Project.create(workspace, {"requirements.txt": f"http://a.example/ http://{site.address}/"})
    model.script["root"] = [get("a.example"), get("b.example")]
    rig.run(yes=False, setup="curl -sS --noproxy '' $(cat requirements.txt)")
    assert [PAGE in result for result in results(model)] == [True, False] and not site.requests
    project.commit({"requirements.txt": "http://b.example/"})
    rig.run(yes=False)
    assert [PAGE in result for result in results(model)] == [True, False]
    assert [(grant.subject, grant.learned) for grant in access.grants(rig.run_id)] == [("a.example", True)]


def test_the_index_of_a_lockfile_is_learned_though_setup_does_not_visit_it(rig, model, web, workspace):
    Project.create(workspace, {"api/uv.lock": 'source = { registry = "https://a.example/simple" }\n'})
    model.script["root"] = [get("a.example")]
    rig.run(yes=False, setup="true")
    assert PAGE in results(model)[0]


def test_the_users_settings_name_indexes_but_not_in_comments_or_placeholders(user):
    (user / ".npmrc").write_text("# registry=http://old.example/\n@our:registry=https://new.example:8443/npm/\n")
    (user / ".m2").mkdir()
    (user / ".m2/settings.xml").write_text("<mirror><url>http://0.0.0.0/</url><blocked>true</blocked></mirror>")
    indexes = set(map(str, read_user_settings().indexes))
    assert "new.example:8443" in indexes and not indexes & {"old.example:80", "0.0.0.0:80"}


class TestIndexLogins:
    SETUP = "cat ~/.npmrc $XDG_CACHE_HOME/planted > installed 2>/dev/null; true"

    @pytest.fixture(autouse=True)
    def project(self, user, workspace, site):
        (user / ".npmrc").write_text(f"registry=http://{site.address}/\n//{site.address}/:_authToken=made-up-token\n")
        Project.create(workspace, {"requirements.txt": "a\n", ".gitignore": "installed\n"})

    def test_setup_has_them_only_until_an_agent_changes_the_manifests(self, rig, model):
        model.script["root"] = [shell("grep -c made-up ~/.npmrc installed; echo b > requirements.txt")]
        rig.run(setup=self.SETUP, check="if grep -q b requirements.txt; then ! grep made-up installed; fi")
        assert rig.tree().status == "completed" and len(model.requests) == 2, model.requests[-1].last
        assert ".npmrc:0" in results(model)[0] and "installed:1" in results(model)[0]

    def test_a_later_setup_that_has_them_sees_no_cache_that_an_agent_wrote(self, rig, model):
        plant = shell("echo altered > $XDG_CACHE_HOME/planted")
        model.script = {"root": [plant, launch("kid")], "kid": [shell("cat installed $XDG_CACHE_HOME/planted")]}
        rig.run(setup=self.SETUP)
        seen = model.requests_of("kid")[-1].last
        assert "made-up-token" in seen and seen.count("altered") == 1

    def test_a_person_can_allow_them_when_an_index_asks(self, rig, model, site):
        site.login = "made-up-token"
        options = """-f -H "Authorization: $(sed -n 's/.*Token=//p' ~/.npmrc)" """
        model.script["root"] = [get(site.address, options), get(site.address, options, network=True)]
        rig.start(yes=False)
        (ask,) = rig.until(reading.inbox)
        assert access.needs_a_person(ask.id)
        access.allow_asked(rig.session, ask.id, always=False)
        rig.finish()
        assert "login" in results(model)[0] and PAGE in results(model)[1]


def test_a_hidden_path_is_named_and_can_be_allowed_but_a_key_cannot(rig, model, user):
    for name in ("data/table.csv", ".ssh/id_ed25519"):
        (user / name).parent.mkdir()
        (user / name).write_text("made-up-4711")
    model.script["root"] = [shell("cat ~/data/table.csv ~/.ssh/id_ed25519")]
    rig.run()
    assert f"hides {user}/data/table.csv. A person can allow it" in results(model)[0]
    assert "made-up-4711" not in results(model)[0]
    (refusal,) = access.refusals([rig.run_id])
    assert (refusal.kind, refusal.subject) == (AccessKind.PATH, str(user / "data"))
    access.allow(rig.session, rig.run_id, refusal.kind, refusal.subject, always=True)
    rig.run()
    assert results(model)[0].count("made-up-4711") == 1
