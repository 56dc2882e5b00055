"""The part of a run's cost that was assumed, and giving the real prices."""

from collections.abc import Mapping
from dataclasses import dataclass

from desktop_app.client.runs import steering
from desktop_app.client.session import Session
from desktop_app.config.settings import prices_in_file, validate
from desktop_app.providers import pricing
from desktop_app.store.runs import runs, unpriced


@dataclass(frozen=True, slots=True)
class Assumed:
    models: list[str]  # that have no known price
    cost: float  # that their tokens count as


def assumed(run_id: str) -> Assumed:
    tallies = unpriced.tallies(runs.get(run_id))
    return Assumed(list(dict.fromkeys(tally.model for tally in tallies)), pricing.assumed_cost(tallies))


def save_and_resume(session: Session, run_id: str, typed: Mapping[str, str]) -> None:
    """Keep these prices, each as INPUT/OUTPUT by its model, for later runs too."""
    session.save_settings({"prices": prices_in_file() | (validate({"prices": typed}).prices or {})})
    steering.resume(session, run_id)
