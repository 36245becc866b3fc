"""Solving puzzles in a terminal."""

from collections.abc import Iterable
from contextlib import suppress

from pizzacli.app.puzzles.puzzle import Puzzle
from pizzacli.cli.terminal import output
from pizzacli.cli.terminal.console import Console, complain
from pizzacli.errors import InputError
from pizzacli.io.game import teaching_for
from pizzacli.io.text import layout


def shown(number: int, puzzle: Puzzle) -> str:
    position = puzzle.position
    rows = teaching_for(position.state.game).picture(position.state, position.labels)[: puzzle.rows]
    table = (
        "\n".join(f"{label + ':':18}{'  '.join(tile.text for tile in tiles) or 'none'}" for label, tiles in rows)
        if puzzle.rows
        else position.draw()
    )
    return f"{layout.bold(layout.wrap(f'{number}. {puzzle.goal}'))}\n\n{table}\n"


def solve_all(console: Console, puzzles: Iterable[Puzzle]) -> None:
    solved = asked = 0
    with suppress(EOFError):
        for number, puzzle in enumerate(puzzles, 1):
            output.show(f"\n{shown(number, puzzle)}")
            is_solved = _solve(console, puzzle)
            output.show("Right!" if is_solved else "\n".join(["One answer:", *layout.numbered(puzzle.answer())]))
            solved, asked = solved + is_solved, number
    output.show(f"\nYou solved {solved} of {asked}.")


def _solve(console: Console, puzzle: Puzzle) -> bool:
    now = puzzle.position
    while True:
        line = console.read("Your move (Enter shows the answer)> ")
        if line.lower() in ("q", "quit"):
            raise EOFError
        if not line:
            return False
        try:
            move = now.parse(line)
        except InputError as error:
            complain(error)
            continue
        verdict = puzzle.verdict(now, move)
        if verdict:
            return True
        now = puzzle.position if verdict is False else now.after(move)
        while puzzle.reply and now.seat != puzzle.position.seat:
            now = now.after(puzzle.reply(now))
        output.show(
            "That is allowed, but it does not solve the puzzle. Try again." if verdict is False else f"\n{now.draw()}\n"
        )
