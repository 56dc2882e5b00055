"""Real package managers and git, over HTTPS through the proxy, against a company's mirror on a private address."""

import io
import json
import os
import shutil
import ssl
import subprocess
import tarfile
import zipfile

import pytest

from desktop_app.client.runs import access
from tests.support.model import call
from tests.support.repositories import Project
from tests.support.web import Site

NAME = "mirror.example"
WHEEL = "kit-1.0-py3-none-any.whl"


def wheel():
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr("kit.py", "# from the mirror")
        archive.writestr("kit-1.0.dist-info/METADATA", "Metadata-Version: 2.1\nName: kit\nVersion: 1.0\n")
        archive.writestr("kit-1.0.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        archive.writestr("kit-1.0.dist-info/RECORD", "")
    return content.getvalue()


def tarball():
    content = io.BytesIO()
    manifest = json.dumps({"name": "kit", "version": "1.0.0", "description": "from the mirror"}).encode()
    with tarfile.open(fileobj=content, mode="w:gz") as archive:
        entry = tarfile.TarInfo("package/package.json")
        entry.size = len(manifest)
        archive.addfile(entry, io.BytesIO(manifest))
    return content.getvalue()


@pytest.fixture
def mirror(user, names, tmp_path):
    """It is named in the user's own settings files, and nowhere in Retinue's."""
    certificate, key = user / "mirror.pem", tmp_path / "mirror.key"
    request = f"openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN={NAME}"
    extensions = ["-addext", f"subjectAltName=DNS:{NAME}", "-addext", "basicConstraints=CA:false"]
    subprocess.run(
        [*request.split(), *extensions, "-out", certificate, "-keyout", key], check=True, capture_output=True
    )
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    names.add(NAME)
    with Site(tls) as site:
        site.url = url = f"https://{NAME}:{site.server_port}"
        site.certificate = certificate
        version = {"name": "kit", "version": "1.0.0", "dist": {"tarball": f"{url}/kit/-/kit-1.0.0.tgz"}}
        package = {"name": "kit", "dist-tags": {"latest": "1.0.0"}, "versions": {"1.0.0": version}}
        site.pages = {
            "/simple/kit/": f'<a href="/{WHEEL}">{WHEEL}</a>'.encode(),
            f"/{WHEEL}": wheel(),
            "/kit": json.dumps(package | {"time": {"1.0.0": "2020-01-01T00:00:00Z"}}).encode(),
            "/kit/-/kit-1.0.0.tgz": tarball(),
        }
        yield site


SETTINGS = {
    ".config/pip/pip.conf": "[global]\nindex-url = {url}/simple\ncert = {certificate}\ndisable-pip-version-check = 1\n",
    ".config/uv/uv.toml": 'index-url = "{url}/simple"\n',
    ".npmrc": "registry={url}/\ncafile={certificate}\nupdate-notifier=false\naudit=false\n",
}
COMMANDS = {
    "pip": "pip install --target lib kit && cat lib/kit.py",
    "uv": "uv pip install --python python3 --target lib kit && cat lib/kit.py",
    "npm": "echo {} > package.json && npm install kit && cat node_modules/kit/package.json",
    "pnpm": "echo {} > package.json && pnpm add kit && cat node_modules/kit/package.json",
    "git": "git clone $MIRROR/kit.git && cat kit/README",
}


@pytest.fixture
def tool(request, tmp_path, monkeypatch):
    """Gets pnpm through npm if it is missing. Ask for this before `user`, which hides npm's own settings."""
    if request.param == "pnpm" and not shutil.which("pnpm") and shutil.which("npm"):
        prefix = tmp_path / "pnpm"
        options = ["--global", f"--prefix={prefix}", "--prefer-offline", "--ignore-scripts", "--no-audit", "--no-fund"]
        subprocess.run(["npm", "install", *options, "pnpm@10"], check=True, cwd=tmp_path)
        monkeypatch.setenv("PATH", str(prefix / "bin"), prepend=os.pathsep)
    if not shutil.which(request.param):
        pytest.skip(f"needs {request.param}")
    return request.param


@pytest.mark.parametrize("tool", COMMANDS, indirect=True)
def test_a_client_installs_with_no_question_asked(tool, mirror, user, rig, model, tmp_path, monkeypatch):
    for name, text in SETTINGS.items():
        (user / name).parent.mkdir(parents=True, exist_ok=True)
        (user / name).write_text(text.format(url=mirror.url, certificate=mirror.certificate))
    for name in ("SSL_CERT_FILE", "GIT_SSL_CAINFO", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"):
        monkeypatch.setenv(name, str(mirror.certificate))
    monkeypatch.setenv("MIRROR", mirror.url)
    if tool == "git":
        (tmp_path / "kit").mkdir()
        source = Project.create(tmp_path / "kit", {"README": "from the mirror"})
        source.git("update-server-info")
        files = filter(lambda path: path.is_file(), (source.path / ".git").rglob("*"))
        mirror.pages |= {f"/kit.git/{file.relative_to(source.path / '.git')}": file.read_bytes() for file in files}
    model.script["root"] = [call("shell", command=COMMANDS[tool])]
    rig.run(yes=False)
    assert "from the mirror" in model.requests[-1].last
    assert [(each.subject, each.outcome) for each in access.record(rig.run_id)] == [
        (f"{NAME}:{mirror.server_port}", "reached")
    ]
