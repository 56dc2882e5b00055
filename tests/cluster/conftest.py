import threading

import pytest

from desktop_app.cluster import lease
from desktop_app.store.engines import engines
from tests.support.cluster import Cluster


@pytest.fixture
def open_cluster(tmp_path, workspace, model, monkeypatch):
    opened = []

    def open_one(url):
        monkeypatch.setenv("RETINUE_DATABASE", url)
        opened.append(Cluster(tmp_path, workspace))
        return opened[-1]

    yield open_one
    for each in opened:
        each.close()


@pytest.fixture
def short_leases(shorten):
    """For a test that waits for one to run out."""
    shorten(engines, LEASE_SECONDS=7)
    shorten(lease, LAPSE_SECONDS=5, STEADY_SECONDS=2)


@pytest.fixture
def cluster(cluster_url, open_cluster):
    return open_cluster(cluster_url)


@pytest.fixture
def gate():
    yield (event := threading.Event())
    event.set()
