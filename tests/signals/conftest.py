import subprocess

import pytest

from desktop_app.signals import find_signals


@pytest.fixture(scope="session")
def git_diff(tmp_path_factory):
    """Have git write the diff between two sets of files, each a dict from path to content."""
    folder = tmp_path_factory.mktemp("signals")

    def git(*arguments, given=None):
        return subprocess.run(["git", *arguments], cwd=folder, input=given, capture_output=True, check=True).stdout

    def commit(files):
        stream = b"commit refs/heads/main\ncommitter T <t@example.com> 0 +0000\ndata 0\ndeleteall\n"
        for path, text in files.items():
            content = text.encode()
            stream += b"M 644 inline %s\ndata %d\n%s\n" % (path.encode(), len(content), content)
        return stream

    def diff(before, after):
        git("fast-import", "--quiet", "--force", given=commit(before) + commit(after))
        return git("diff-tree", "-p", "-M", "main~", "main").decode()

    git("init", "--bare")
    return diff


@pytest.fixture
def signals(git_diff):
    def find(before, after, *, task="", check=None):
        return find_signals(git_diff(before, after), task=task, check=check)

    return find


@pytest.fixture
def kinds(signals):
    return lambda *files, **options: [signal.kind for signal in signals(*files, **options)]
