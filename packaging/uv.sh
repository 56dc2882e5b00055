#!/usr/bin/env bash
# Runs uv with these arguments. On a machine without uv, pip first puts it in .tools/.
set -euo pipefail

if command -v uv >/dev/null; then
    exec uv "$@"
fi

tools="$(cd "$(dirname "$0")/.." && pwd)/.tools"
if [[ ! -x $tools/bin/uv ]]; then
    echo "uv is missing. Installing it in $tools." >&2
    if ! PIP_USER=false PIP_REQUIRE_VIRTUALENV=false PIP_ROOT_USER_ACTION=ignore \
        python3 -m pip install --quiet --upgrade --only-binary :all: --target "$tools" uv >&2; then
        echo "pip could not install uv. Fix the error above, or put uv on your PATH, and try again." >&2
        exit 1
    fi
fi

# uv does not read pip's settings, and a machine behind a mirror may reach no other index.
if [[ -z ${UV_DEFAULT_INDEX:-}${UV_INDEX_URL:-} ]]; then
    index=${PIP_INDEX_URL:-$(python3 -m pip config list 2>/dev/null |
        sed -nE "s/^(global|install)\.index-url='(.*)'$/\2/p" | tail -n 1 || true)}
    if [[ -n $index ]]; then
        export UV_DEFAULT_INDEX=$index
    fi
fi
PATH=$PATH:$tools/bin exec "$tools/bin/uv" "$@"
