"""A seeded sample of the crash sweep, which `python -m tests.durability.sweep` runs whole."""

import pytest

from tests.durability import checks
from tests.durability.catalogue import SCENARIOS
from tests.durability.sweep import Sweep

SEED = 1


def sample(scenario, sweep, forker, folder):
    """The two plain scenarios share out every kind of commit that they have. The others name what is new in them."""
    if scenario == "steps":
        return dict.fromkeys([*sweep.sample(SEED, also=sweep.kinds), *sweep.gap(SEED)])
    if scenario == "orchestrated":
        return sweep.sample(SEED, also=sweep.kinds.keys() - Sweep(forker, "steps", folder).kinds.keys())
    return sweep.sample(SEED)


@pytest.mark.early
@pytest.mark.timeout(600)  # dozens of whole runs, on a machine that may be busy
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_run_that_is_killed_at_a_commit_ends_like_the_undisturbed_one(forker, scenario, tmp_path):
    sweep = Sweep(forker, scenario, tmp_path)
    whole = sweep.undisturbed
    endings = {name: [status for _, status in agent.endings] for name, agent in whole.ending.agents.items()}
    assert endings == whole.scenario.endings
    assert checks.faults(whole, whole.ending) == []
    assert ("update_ref run #1" if whole.scenario.branches else "drive_write #1") in sweep.commits

    for point in sample(scenario, sweep, forker, tmp_path):
        print(point)
        assert sweep.faults_at(point) == []

    renamed = whole.scenario.kill_kinds[0]
    sweep.commits = [commit.replace(renamed, "renamed") for commit in sweep.commits]
    with pytest.raises(AssertionError, match=f"no kill point named .*{renamed}"):
        sweep.sample(SEED)
