"""Each cloud through its SDK's client and its library's chain, fed from files and variables of the test's own."""

import ipaddress
import json
import os
import socket
import sys
import time
from pathlib import Path

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import rsa

from desktop_app.client.runs import steering
from desktop_app.client.setup import doctor
from desktop_app.client.views import Pause
from desktop_app.config.endpoints import route_to
from desktop_app.domain.agents import Usage
from desktop_app.providers import pricing
from desktop_app.providers.protocol import ErrorKind
from desktop_app.workspace.process.environment import command_environment
from tests.providers.clouds.servers import AzureServer, BedrockServer, VertexServer
from tests.providers.talking import LOOK
from tests.support.rig import Rig
from tests.support.strict.server import KEY, Turn

SERVERS = {"bedrock": BedrockServer, "vertex": VertexServer, "azure": AzureServer}


@pytest.fixture(autouse=True)
def loopback_only(monkeypatch):
    """A newer library that would look beyond its test's files fails here, before it connects."""
    look_up = socket.getaddrinfo
    others = []

    def guarded(host, *arguments, **options):
        others.append(host)
        assert ipaddress.ip_address(host).is_loopback
        others.remove(host)
        return look_up(host, *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", guarded)
    monkeypatch.setenv("NO_PROXY", "*")
    yield
    assert not others


@pytest.fixture
def cloud(request, monkeypatch, talk):
    server = SERVERS[request.param]()
    server.url = server.address
    monkeypatch.setenv("CLOUD_ML_REGION", "europe-west1")
    Path(os.environ["AWS_CONFIG_FILE"]).write_text("[default]\nregion = eu-west-1\n")
    talk.key = None
    yield server
    server.close()


def only(*names):
    return pytest.mark.parametrize("cloud", names, indirect=True)


def write_aws_credentials(secret):
    lines = [
        "[default]",
        "aws_access_key_id = id",
        f"aws_secret_access_key = {secret}",
        "aws_session_token = token-4711",
    ]
    Path(os.environ["AWS_SHARED_CREDENTIALS_FILE"]).write_text("\n".join(lines))


def sign_in(cloud, folder, monkeypatch):
    if cloud.provider == "bedrock":
        write_aws_credentials(cloud.secret)
    elif cloud.provider == "vertex":
        form = serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
        key = rsa.generate_private_key(65537, 1024).private_bytes(*form).decode()
        account = {"type": "service_account", "project_id": "shed", "client_email": "shed@example.invalid"}
        account |= {"private_key": key, "token_uri": f"{cloud.address}/token"}
        Path(os.environ["GOOGLE_APPLICATION_CREDENTIALS"]).write_text(json.dumps(account))
    else:
        token = json.dumps({"accessToken": KEY, "expires_on": int(time.time()) + 3600})
        (folder / "az").write_text(f"#!/bin/sh\necho '{token}'\n")
        (folder / "az").chmod(0o755)
        monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")
        monkeypatch.setenv("AZURE_TOKEN_CREDENTIALS", "AzureCliCredential")


@only(*SERVERS)
def test_missing_credentials_say_how_to_sign_in_and_are_found_once_they_are_there(cloud, talk, tmp_path, monkeypatch):
    error = talk.failure(cloud)
    assert error.kind is ErrorKind.CREDENTIALS and " login`" in str(error)
    sign_in(cloud, tmp_path, monkeypatch)
    assert len(talk.ask(cloud, LOOK).reply.calls) == 2
    assert talk.ask(cloud).reply.text == "root done"
    assert cloud.requests[-1].reasoning == ["Where is it?"] and not cloud.refusals
    assert getattr(cloud, "tokens_given", 1) == 1


@only(*SERVERS)
def test_a_key_takes_the_place_of_the_chain(cloud, talk, monkeypatch):
    monkeypatch.setenv("GOOGLE_CLOUD_PROJECT", "shed")
    monkeypatch.setenv("ANTHROPIC_CUSTOM_HEADERS", "X-Other: meant for another endpoint")
    talk.key = KEY
    assert talk.ask(cloud).reply.text == "root done"
    assert "x-other" not in cloud.requests[0].headers


@only(*SERVERS)
def test_a_missing_extra_is_named(cloud, talk, monkeypatch):
    for name in ("boto3", "google.auth", "azure.identity"):
        monkeypatch.setitem(sys.modules, name, None)
    error = talk.failure(cloud)
    assert error.kind is ErrorKind.CREDENTIALS and f"retinue[{cloud.provider}]" in str(error)


@only("bedrock")
def test_throttling_inside_bedrocks_stream_is_a_rate_limit(cloud, talk):
    write_aws_credentials(cloud.secret)
    assert talk.failure(cloud, Turn("So", trouble="rate limit", midway=True)).kind is ErrorKind.RATE_LIMIT


@only("bedrock")
def test_expired_credentials_pause_a_run_and_new_ones_resume_it(cloud, workspace):
    write_aws_credentials("expired")
    rig = Rig(workspace)
    try:
        rig.run(model=cloud.name, base_url=cloud.address)
        paused = rig.view()
        assert paused.pause == Pause.PROVIDER and "aws sso login" in paused.reason and "token-4711" not in paused.reason
        write_aws_credentials(cloud.secret)
        steering.resume(rig.session, rig.run_id)
        tree = rig.finish()
        assert tree.result == "root done" and tree.usage.cost > 0
    finally:
        rig.close()


@only("azure")
def test_doctor_tries_a_cloud(cloud, monkeypatch):
    def finding():
        found = doctor.findings({"model": cloud.name, "base_url": cloud.address})
        return next(each for each in found if each.subject == "Model")

    assert finding().verdict is doctor.Verdict.BROKEN and "az login" in finding().detail
    monkeypatch.setenv("AZURE_OPENAI_API_KEY", KEY)
    cloud.script = {"*": [Turn(calls=(("ready", {}),))]}
    assert finding().verdict is doctor.Verdict.GOOD


@pytest.mark.parametrize(
    ("provider", "variable", "value", "address"),
    [
        ("bedrock", "AWS_REGION", "us-east-2", "https://bedrock-runtime.us-east-2.amazonaws.com"),
        ("vertex", "CLOUD_ML_REGION", "", "https://aiplatform.googleapis.com/v1"),
        ("vertex", "CLOUD_ML_REGION", "eu", "https://aiplatform.eu.rep.googleapis.com/v1"),
        ("vertex", "CLOUD_ML_REGION", "us-east5", "https://us-east5-aiplatform.googleapis.com/v1"),
        *(
            ("azure", "AZURE_OPENAI_ENDPOINT", f"https://openai.example{path}", "https://openai.example/openai/v1")
            for path in ("/", "/openai/v1/", "/openai/deployments/a/chat/completions?api-version=2025-01-01")
        ),
    ],
)
def test_an_address_comes_from_the_clouds_own_variables(monkeypatch, provider, variable, value, address):
    monkeypatch.setenv(variable, value)
    assert route_to(provider).address == address


@pytest.mark.parametrize("server", SERVERS.values())
def test_each_cloud_has_prices(server):
    assert pricing.price(server.model, "", Usage(1000, 1000), server.provider) > 0


def test_no_clouds_credentials_reach_a_command(monkeypatch):
    names = {
        *("AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY", "AWS_SESSION_TOKEN", "AWS_BEARER_TOKEN_BEDROCK"),
        *(
            "AWS_CONTAINER_CREDENTIALS_FULL_URI",
            "AWS_CONTAINER_AUTHORIZATION_TOKEN_FILE",
            "AWS_WEB_IDENTITY_TOKEN_FILE",
        ),
        *("GOOGLE_APPLICATION_CREDENTIALS", "CLOUDSDK_AUTH_ACCESS_TOKEN_FILE", "IDENTITY_HEADER", "MSI_SECRET"),
        *("AZURE_CLIENT_SECRET", "AZURE_CLIENT_CERTIFICATE_PASSWORD", "AZURE_OPENAI_AD_TOKEN", "AZURE_PASSWORD"),
    }
    for name in (*names, "AWS_REGION"):
        monkeypatch.setenv(name, "x")
    assert command_environment("").keys() & {*names, "AWS_REGION"} == {"AWS_REGION"}
