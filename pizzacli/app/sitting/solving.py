"""Solving puzzles."""

from collections.abc import Iterable
from contextlib import closing, suppress

from pizzacli.app import guide
from pizzacli.app.puzzles.puzzle import Puzzle
from pizzacli.app.sitting.ahead import made_ahead
from pizzacli.app.sitting.front import GAP, Event, Front, Notice, Remark, View
from pizzacli.app.sitting.trying import Trying, Wish
from pizzacli.app.sums import Exercise
from pizzacli.io.game import teaching_for
from pizzacli.io.picking import scene_of
from pizzacli.io.position import Position
from pizzacli.io.text import layout

_OFF_THE_WAY = "The way that the hints know does not come past this table. Type undo to go back."


def _view(puzzle: Puzzle, now: Position) -> View:
    seat = puzzle.position.state.to_move
    return View(now, seat, puzzle.trim(scene_of(now.view(seat), seat)) if puzzle.trim else None, puzzle.rules)


def _drawn(puzzle: Puzzle, now: Position) -> str:
    scene = _view(puzzle, now).scene
    return "\n".join(scene.lines()) if scene else now.draw()


def shown(number: int, puzzle: Puzzle) -> str:
    return f"{layout.bold(layout.wrap(f'{number}. {puzzle.goal}'))}\n\n{_drawn(puzzle, puzzle.position)}\n"


def solve_all(front: Front, puzzles: Iterable[Puzzle], count: int, name: str | None = None) -> None:
    solved = asked = 0
    exercise = Exercise("puzzles", name, front.warn)
    front.write(layout.dim("Type hint, rules or help if you are stuck."))
    with suppress(EOFError), closing(made_ahead(front, puzzles, count)) as coming:
        for number, puzzle in enumerate(coming, 1):
            goal = [Remark(f"Puzzle {number} of {count}", "strong"), Remark(puzzle.goal)]
            front.write(f"\n{shown(number, puzzle)}")
            is_solved, is_unaided = _solve(front, puzzle, goal, exercise if puzzle.kind == "calculation" else None)
            puzzle.tried(is_unaided)
            solved, asked = solved + is_solved, number
            if is_solved:
                front.say("Right!", "good")
            else:
                front.write("\n".join(["One answer:", *layout.numbered(puzzle.answer())]))
                front.show(_view(puzzle, puzzle.position))
                front.note(goal[0], GAP, Remark("One answer:", "good"), *map(Remark, puzzle.answer()))
            front.wait(f"{solved} of {asked} solved.", "Next puzzle" if number < count else "Go on")
        front.wait("", "Leave", Notice(f"You solved {solved} of {asked}.", is_feast=solved == asked))
    front.part(f"\nYou solved {solved} of {asked}.")


def _hints(puzzle: Puzzle, now: Position) -> list[str]:
    write = now.io.files.write
    place = next((place for place, (state, _) in enumerate(puzzle.line) if write(state) == write(now.state)), None)
    return [_OFF_THE_WAY] if place is None else guide.hints_to(now, puzzle.line[place:])


def _solve(front: Front, puzzle: Puzzle, goal: list[Remark], exercise: Exercise | None) -> tuple[bool, bool]:
    """Whether it was solved, and whether that took neither a hint nor a second try."""

    def begin(now: Position, made: list[Event]) -> tuple[Trying, list[Event]]:
        return Trying(front, now, _hints(puzzle, now), goal, puzzle.rules, bool(made), exercise), made

    path = [begin(puzzle.position, [])]  # each table so far, with the moves that led to it
    is_unaided = True
    while True:
        trying, made = path[-1]
        now = trying.seen
        front.show(_view(puzzle, now))
        front.retell(made)
        task = puzzle.goal if puzzle.rules and not made else f"{teaching_for(now.state.game).task(now.state)}."
        move = trying.read("Your move (Enter shows the answer)> ", task)
        is_unaided = is_unaided and not trying.hints_given
        if move is Wish.ANSWER:
            return False, False
        if move is Wish.UNDO:
            path.pop()
            front.say("Taken back.")
        elif (verdict := puzzle.verdict(now, move)) is False:
            front.say("That is allowed, but it does not solve the puzzle. Try again.", "bad")
            is_unaided = False
            if not made:
                continue
            del path[1:]
        else:
            made = [*made, Event(now.narrate(move, now.state.to_move), is_own=True)]
            now = now.after(move)
            if verdict:
                front.show(_view(puzzle, now))
                front.retell(made)
                return True, is_unaided
            while puzzle.reply and now.seat != puzzle.position.seat:
                reply = puzzle.reply(now)
                made.append(Event(now.narrate(reply, puzzle.position.state.to_move)))
                now = now.after(reply)
            path.append(begin(now, made))
        front.write(f"\n{_drawn(puzzle, path[-1][0].seen)}\n")
