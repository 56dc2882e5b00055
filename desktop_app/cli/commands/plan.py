from pathlib import Path

import click

from desktop_app.cli import order_hint
from desktop_app.cli.output import json_option, one_line, print_err, print_json, print_out
from desktop_app.plans import PlanError, read_outline
from desktop_app.plans.folders.opening import plan_path, read_plan
from desktop_app.plans.ordering.arranging import Readings


@click.command("plan")
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--parallel", is_flag=True, help="Keep only the order that the plan states outright.")
@json_option
def command(file: Path, parallel: bool, as_json: bool) -> None:
    """Show the steps and order found in a file or a folder. Stores nothing."""
    file = plan_path(file)
    text = read_plan(file)
    try:
        outline = read_outline(text, name=file.name, parallel=parallel)
    except PlanError as error:
        raise PlanError(f"{file}: {error}") from None
    if as_json:
        fields = ("id", "title", "done", "optional", "after", "line")
        steps = [{field: getattr(step, field) for field in fields} for step in outline.steps]
        print_json({"title": outline.title, "format": outline.format, "warnings": outline.warnings, "steps": steps})
        return
    print_out(f"{outline.title} ({outline.format})" if outline.steps else f"{outline.title} has no steps.")
    for step in outline.steps:
        after = f"  (after {one_line(', '.join(step.after), 60)})" if step.after else ""
        optional = "  (optional)" if step.optional else ""
        print_out(f"[{'x' if step.done else ' '}] {step.id} {one_line(step.title, 80)}{optional}{after}")
    for warning in outline.warnings:
        print_err(f"Warning: {warning}")
    if not parallel:
        plan = Readings.of(lambda stated: read_outline(text, name=file.name, parallel=True) if stated else outline)
        order_hint.print_if_serial(plan, [step.id for step in outline.steps if not step.done and not step.optional])
