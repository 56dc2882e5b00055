import click

from desktop_app.cli import trees
from desktop_app.cli.options import database_option
from desktop_app.cli.output import json_option, one_line, print_json, print_out
from desktop_app.client.forks import comparing
from desktop_app.client.forks.comparing import Result
from desktop_app.client.queries import export, reading
from desktop_app.client.session import Session
from desktop_app.common.errors import RetinueError
from desktop_app.config.settings import load_settings


@click.command("compare")
@click.argument("agent_id", metavar="ID")
@click.argument("other_id", metavar="[OTHER]", required=False)
@json_option
@database_option
def command(agent_id: str, other_id: str | None, as_json: bool, database: str | None) -> None:
    """List the results of an agent and its forks, or print the diff between two of them."""
    session = Session(load_settings({"database": database}), verify=False)
    named = [reading.resolve(each) for each in (agent_id, other_id) if each is not None]
    if len(named) == 1:
        return print_results(comparing.results(session, comparing.source_of(named[0])), as_json)
    for source_id in dict.fromkeys(map(comparing.source_of, named)):
        found = {key: each for each in comparing.results(session, source_id) for key in (each.run_id, each.agent.id)}
        if found.keys() >= set(named):
            patch = comparing.diff(found[named[0]], found[named[1]])
            return (
                print_json({"diff": patch}) if as_json else print_out(patch.rstrip("\n") or "They have the same files.")
            )
    raise RetinueError("Those two are neither forks of one agent, nor an agent and its fork.")


def print_results(results: list[Result], as_json: bool) -> None:
    if as_json:
        return print_json([_as_value(each) for each in results])
    for each in results:
        key = each.agent.id if each.is_original else each.run_id
        facts = [trees.standing(each.agent), each.model, trees.spending(each.agent.usage), "kept" * each.is_kept]
        if work := each.work:
            facts.append(f"{work.files:,} changed, +{work.added:,} -{work.removed:,}")
        print_out(f"{trees.symbol(each.agent)} {one_line(each.name)}  {key}  {'; '.join(filter(None, facts))}")
        print_out(one_line(each.agent.result or each.agent.error or ""), 4)
    if any(each.can_keep for each in results):
        print_out("\nTo see how two differ: retinue compare ID OTHER\nTo put one in the step's place: retinue keep ID")
    return None


def _as_value(result: Result) -> dict[str, object]:
    work = result.work
    changes = work and {"files": work.files, "added": work.added, "removed": work.removed}
    place = {"run_id": result.run_id, "original": result.is_original, "kept": result.is_kept}
    return {**export.as_values([result.agent])[0], **place, "model": result.model, "changes": changes}
