"""Solving puzzles."""

from collections.abc import Iterable
from contextlib import suppress

from pizzacli.app.puzzles.puzzle import Puzzle
from pizzacli.app.sitting.front import GAP, QUITTING, Event, Front, Notice, Question, Remark, View
from pizzacli.errors import InputError
from pizzacli.io.game import teaching_for
from pizzacli.io.picking import scene_of
from pizzacli.io.position import Position
from pizzacli.io.text import layout

GIVING_UP = "answer"


def _view(puzzle: Puzzle, now: Position) -> View:
    seat = puzzle.position.state.to_move
    return View(now, seat, scene_of(now.view(seat), seat).alone(seat) if puzzle.rows else None)


def shown(number: int, puzzle: Puzzle) -> str:
    scene = _view(puzzle, puzzle.position).scene
    table = "\n".join(scene.lines()) if scene else puzzle.position.draw()
    return f"{layout.bold(layout.wrap(f'{number}. {puzzle.goal}'))}\n\n{table}\n"


def solve_all(front: Front, puzzles: Iterable[Puzzle], count: int) -> None:
    solved = asked = 0
    with suppress(EOFError):
        front.busy("Making a puzzle")
        for number, puzzle in enumerate(puzzles, 1):
            goal = [Remark(f"Puzzle {number} of {count}", "strong"), Remark(puzzle.goal)]
            front.write(f"\n{shown(number, puzzle)}")
            front.note(*goal)
            is_solved = _solve(front, puzzle)
            solved, asked = solved + is_solved, number
            if is_solved:
                front.say("Right!", "good")
            else:
                front.write("\n".join(["One answer:", *layout.numbered(puzzle.answer())]))
                front.show(_view(puzzle, puzzle.position))
                front.note(goal[0], GAP, Remark("One answer:", "good"), *map(Remark, puzzle.answer()))
            front.wait(f"{solved} of {asked} solved.", "Next puzzle" if number < count else "Go on")
            front.busy("Making a puzzle")
        front.wait("", "Leave", Notice(f"You solved {solved} of {asked}.", is_feast=solved == asked))
    front.part(f"\nYou solved {solved} of {asked}.")


def attempt(front: Front, seen: Position, prompt: str, task: str) -> int | None:
    """A legal move, or None for giving up. On the screen Enter also picks, so there it takes a word or its key."""
    while True:
        line = front.read(Question(prompt, task, is_move=True, commands=[GIVING_UP]))
        if line.lower() in QUITTING:
            raise EOFError
        if line.lower() == GIVING_UP or not (line or front.is_screen):
            return None
        try:
            if line:
                return seen.parse_typed(line, may_solve=not front.is_screen)
        except InputError as error:
            front.refuse(error)


def _solve(front: Front, puzzle: Puzzle) -> bool:
    now, made = puzzle.position, list[Event]()
    while True:
        front.show(_view(puzzle, now))
        front.retell(made)
        move = attempt(
            front, now, "Your move (Enter shows the answer)> ", f"{teaching_for(now.state.game).task(now.state)}."
        )
        if move is None:
            return False
        verdict = puzzle.verdict(now, move)
        if verdict is False:
            now, made = puzzle.position, []
            front.say("That is allowed, but it does not solve the puzzle. Try again.", "bad")
            continue
        made.append(Event(now.narrate(move, now.state.to_move), is_own=True))
        now = now.after(move)
        if verdict:
            front.show(_view(puzzle, now))
            front.retell(made)
            return True
        while puzzle.reply and now.seat != puzzle.position.seat:
            reply = puzzle.reply(now)
            made.append(Event(now.narrate(reply, puzzle.position.state.to_move)))
            now = now.after(reply)
        front.write(f"\n{now.draw()}\n")
