"""What the screen says at the great moments of a game."""

from collections.abc import Mapping

from pizzacli.app.sitting.front import GAP, Notice, Remark
from pizzacli.errors import listing
from pizzacli.io.game import teaching_for
from pizzacli.io.position import Position
from pizzacli.io.record import Record
from pizzacli.io.text import grammar, layout

CONTROLS = [
    "What can be picked has a heavy edge or a ▸. Click it, or go there with the",
    "arrow keys and press Enter. Escape puts your picks back.",
    "Enter skips ahead while the others move, and Tab completes what you type.",
    "Page Up and Page Down scroll a long hint.",
    "",
]


def help_page(example: str, commands: Mapping[str, str], is_screen: bool) -> str:
    lines = [layout.wrap(f"Type a move{f' (like {example})' * bool(example)}, or one of these:")]
    lines += [layout.wrap(f"  {name:8}{meaning}", " " * 10) for name, meaning in commands.items()]
    return "\n".join([*CONTROLS * is_screen, *lines])


def opening(position: Position, *more: Remark) -> Notice:
    """The primer's first line is the goal. The others run on, except where they are a list."""
    first, *lines = teaching_for(position.state.game).primer(position.state)
    lines = [line.replace("heart pizza", "heart pizza (♥)") for line in lines]
    goal, rest = first, [" ".join(lines)]
    if first.endswith(":"):
        goal, _, lead = first.rpartition(". ")
        goal, rest = f"{goal}.", [lead, *(line.replace("- ", "• ", 1) for line in lines)]
    remarks = [Remark(goal, "strong"), GAP, *map(Remark, rest), *(each for remark in more for each in (GAP, remark))]
    return Notice(position.io.title, remarks)


def ending(record: Record) -> Notice:
    """Who has won, and how each seat stands."""
    end, teaching = record.now, teaching_for(record.now.state.game)
    winners = [seat - 1 for seat in end.winners]
    people = [seat for seat, bot in enumerate(record.bots) if bot is None and record.assisted in (None, seat)]
    names = [end.labels[seat] for seat in winners]
    if len(names) == 1:
        title = f"{grammar.does(names[0], 'win')}!"
    elif names:
        title = f"{listing(names)} {'win together' if end.state.is_cooperative() else 'share the win'}!"
    else:
        title = f"{end.io.wording.unwon(end.state)}{'!' * (end.state.score(0) > 0)}"
    top = end.state.score(min(winners, default=0))
    seats = sorted(range(end.state.players), key=lambda seat: (seat not in winners, abs(end.state.score(seat) - top)))
    standings = [
        Remark(
            f"{'★ ' * (seat in winners)}{end.labels[seat]}: {teaching.standing(end.state, seat)}",
            "strong" if seat in winners else "plain",
        )
        for seat in seats
    ]
    return Notice(grammar.sentence(title), standings, is_feast=bool(set(winners) & set(people)), is_sudden=True)
