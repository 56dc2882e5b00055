"""Every scenario of the crash sweep, by name."""

from tests.durability import forked, kept, ordering, scenarios, sharing, shipping, steered, undone, waiting

SCENARIOS = {
    "orchestrated": scenarios.orchestrated,
    "steps": scenarios.steps,
    "repository": scenarios.repository,
    "nested": scenarios.nested,
    "verified": scenarios.verified,
    "sharing": sharing.scenario,
    "forked": forked.scenario,
    "kept": kept.scenario,
    "ordering": ordering.scenario,
    "waiting": waiting.scenario,
    "shipping": shipping.scenario,
    "steered": steered.scenario,
    "undone": undone.scenario,
}
