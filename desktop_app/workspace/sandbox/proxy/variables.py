"""The variables that send a sandboxed program's requests to the proxy."""

from dataclasses import replace

from desktop_app.workspace.process.spawning import Invocation
from desktop_app.workspace.sandbox.filesystem.credentials import without_logins
from desktop_app.workspace.sandbox.proxy.gateway import Gateway

_OWN_SERVERS = "localhost,127.0.0.1,::1,0.0.0.0"
_PROXY_VARIABLES = ("http_proxy", "https_proxy", "HTTP_PROXY", "HTTPS_PROXY", "YARN_HTTP_PROXY", "YARN_HTTPS_PROXY")
_OF_ONE_TOOL = ("PIP_PROXY", "npm_config_proxy", "npm_config_https_proxy", "CARGO_HTTP_PROXY")


def through_proxy(invocation: Invocation, port: int, gateway: Gateway) -> Invocation:
    url = f"http://127.0.0.1:{port}"
    others = {**invocation.variables, **invocation.own_variables}
    variables = dict.fromkeys(_PROXY_VARIABLES, url)
    variables |= dict.fromkeys(("no_proxy", "NO_PROXY", "npm_config_noproxy"), _OWN_SERVERS)
    variables["NODE_USE_ENV_PROXY"] = "1"

    def extend(name: str, words: str) -> None:
        variables[name] = f"{without_logins(others.get(name, ''))} {words}".strip()

    java = " ".join(f"-D{scheme}.proxyHost=127.0.0.1 -D{scheme}.proxyPort={port}" for scheme in ("http", "https"))
    extend("GRADLE_OPTS", java)
    extend("MAVEN_OPTS", f"{java} -Daether.connector.http.useSystemProperties=true")
    # A tool that has the user's proxy in its own settings would go there, and the sandbox cannot.
    variables |= {name: url for name in others if name.lower() in map(str.lower, _OF_ONE_TOOL)}
    if gateway.tools_proxy:
        variables |= dict.fromkeys(_OF_ONE_TOOL, url)
        extend("GIT_CONFIG_PARAMETERS", f"'http.proxy={url}'")
    return replace(invocation, own_variables={**invocation.own_variables, **variables})
