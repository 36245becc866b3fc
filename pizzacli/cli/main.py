"""The `pizzacli` entry point, which runs a subcommand and turns every failure into one line and an exit status."""

import errno
import importlib
import os
import re
import sys
from pathlib import Path
from typing import Any, NoReturn

import click

import pizzacli
from pizzacli.cli import output
from pizzacli.errors import BotError, InputError, MatchError

_SECTIONS = {
    "Play": ("play", "assist", "puzzle"),
    "Ask for advice": ("best", "odds", "plan", "show", "moves", "make", "check"),
    "Learn": ("rules", "tips", "review", "explore", "games", "stats"),
    "Compare bots": ("match", "tournament"),
    "For scripts": ("new", "apply", "engine", "schema", "examples"),
}
COMMANDS = tuple(name for names in _SECTIONS.values() for name in names)
# These commands share a module. Every other has a module of its own name.
_SHARED_MODULES = {
    **dict.fromkeys(("new", "show", "moves", "apply"), "positions"),
    **dict.fromkeys(("rules", "tips", "schema", "examples"), "reference"),
    **dict.fromkeys(("games", "stats"), "history"),
    "odds": "best",
    "check": "make",
    "tournament": "match",
}
COMPLETION = "_PIZZACLI_COMPLETE"  # The environment variable with which a shell asks for completions.


class _LazyGroup(click.Group):
    """Imports only the command that runs, since some libraries take long to load."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = importlib.import_module(f"pizzacli.cli.commands.{_SHARED_MODULES.get(cmd_name, cmd_name)}")
        command: click.Command = getattr(module, f"{cmd_name}_command")
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, arguments = super().resolve_command(ctx, args)
        ctx.obj = tuple(arguments)  # The command's --help looks for a game's name in them.
        return name, command, _with_game_first(command, arguments) if command else arguments

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """Lists the flags, the games, and the commands under their headings."""
        from pizzacli import registry  # Imported late, since --version needs no game.

        click.Command.format_options(self, ctx, formatter)
        width = max(map(len, COMMANDS))
        with formatter.section("Games"):
            formatter.write_dl([(game.name.ljust(width), game.title) for game in registry.all_games()])
        for heading, names in _SECTIONS.items():
            commands = {name: command for name in names if (command := self.get_command(ctx, name))}
            with formatter.section(heading):
                formatter.write_dl(
                    [(name.ljust(width), each.get_short_help_str(70)) for name, each in commands.items()]
                )


def _with_game_first(command: click.Command, arguments: list[str]) -> list[str]:
    """Turns `--game NAME` into the first argument, for a command that takes its game as one."""
    flags = {flag for parameter in command.params for flag in parameter.opts}
    if "game" in flags or {"--hand", "--players"} <= flags:
        for at, word in enumerate(arguments):
            if word.startswith("--game="):
                return [word.removeprefix("--game="), *arguments[:at], *arguments[at + 1 :]]
            if word == "--game" and arguments[at + 1 :]:
                return [arguments[at + 1], *arguments[:at], *arguments[at + 2 :]]
    return arguments


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]}, invoke_without_command=True)
@click.version_option(pizzacli.__version__, message=f"pizzacli %(version)s ({output.ENGINE})")
@click.pass_context
def cli(ctx: click.Context) -> None:
    """An AI opponent and analyser for pizza games.

    \b
    Examples:
      pizzacli play
      pizzacli best basso --hand 1,4,4,6,x --pizza 1,3
      pizzacli best --help
    """
    if ctx.invoked_subcommand is None:
        output.show(ctx.get_help())


def main(arguments: list[str] | None = None) -> NoReturn:
    arguments = sys.argv[1:] if arguments is None else arguments
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()  # This enables ANSI escape codes.
        arguments = [os.path.expanduser(word) for word in arguments]  # noqa: PTH111 - Windows shells leave `~`
    if sys.stdout is None:  # It was closed before the program started.
        sys.stdout = Path(os.devnull).open("w")  # noqa: SIM115
    try:
        status = _run(arguments)
        sys.stdout.flush()
    except OSError as error:
        _drop_output()
        is_broken_pipe = isinstance(error, BrokenPipeError) or (os.name == "nt" and error.errno == errno.EINVAL)
        if not is_broken_pipe:
            output.warn(f"Error: {error.strerror or error}")
        status = 0 if is_broken_pipe else output.BAD_INPUT
    sys.exit(status)


def _run(arguments: list[str]) -> int:
    try:
        if instruction := os.environ.get(COMPLETION):
            from click.shell_completion import shell_complete

            return shell_complete(cli, {}, "pizzacli", COMPLETION, instruction)
        with cli.make_context("pizzacli", list(arguments)) as ctx:
            cli.invoke(ctx)
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except (KeyboardInterrupt, click.Abort):
        return output.INTERRUPTED
    except click.UsageError as error:
        flag = getattr(error, "param", None)
        hint = f" See '{error.ctx.command_path} --help'." if error.ctx else ""
        _report(error.format_message() + hint, "", flag.opts[0].lstrip("-") if flag else "", arguments)
        return output.BAD_INPUT
    except InputError as error:
        for line in error.trace.splitlines() if isinstance(error, BotError) else []:
            output.warn(line)
        _report(
            error.message, error.field, error.field, arguments, error.so_far if isinstance(error, MatchError) else None
        )
        return output.BAD_INPUT
    return 0


def _report(message: str, place: str, field: str, arguments: list[str], so_far: Any = None) -> None:
    """Prints an error. If the command was asked for JSON, it also prints the error as JSON, with any partial result."""
    output.warn(f"Error: {place}: {message}" if place else f"Error: {message}")
    if re.search(r"(^|\0)(--json|--format[=\0]json)(\0|$)", "\0".join(arguments), re.IGNORECASE):
        output.show_json({**(so_far or {}), "error": message, "field": field or None})


def _drop_output() -> None:
    """Keeps Python from failing again when it flushes standard output at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
