import click

from desktop_app.acp import relay


@click.command("relay")
@click.argument("address")
def command(address: str) -> None:
    """Started by an outside agent, as its way to the engine's tools."""
    relay.main(address)
