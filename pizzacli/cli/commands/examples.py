"""`pizzacli examples`."""

from pathlib import Path

import click

from pizzacli.cli import options, output
from pizzacli.io.files import examples


@click.command("examples")
@click.argument("name", required=False)
@click.option("--copy", "folder", type=options.Output(None), metavar="DIR", help="Copies them all into this folder.")
def examples_command(name: str | None, folder: Path | None) -> None:
    """Lists the example files, or prints one.

    \b
    Example:
      pizzacli examples love | pizzacli plan -
    """
    if folder is not None:
        output.show("\n".join(map(str, examples.copy_to(folder))))
    elif name is not None:
        output.show(examples.text_of(name), newline=False)
    else:
        output.show("\n".join(examples.by_name()))
