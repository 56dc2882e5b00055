import click

from desktop_app.acp import relay


@click.command("relay")
@click.argument("address")
def command(address: str) -> None:
    """Connect an outside agent to the engine's tools. The agent starts this command itself."""
    relay.main(address)
