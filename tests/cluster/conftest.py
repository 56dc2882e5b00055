import threading

import pytest

from tests.support.cluster import Cluster


@pytest.fixture
def open_cluster(tmp_path, workspace, model, monkeypatch, forked_commands):
    opened = []

    def open_one(url):
        monkeypatch.setenv("RETINUE_DATABASE", url)
        opened.append(Cluster(tmp_path, workspace))
        return opened[-1]

    yield open_one
    for each in opened:
        each.close()


@pytest.fixture
def cluster(cluster_url, open_cluster):
    return open_cluster(cluster_url)


@pytest.fixture
def gate():
    yield (event := threading.Event())
    event.set()
