"""Makes a move on a TableView as a person would, by clicks or by keys, for tests with Textual's pilot."""

import re

from pizzacli.framework.selection import choices_of, scene_of
from pizzacli.io.scene import Button


def picks_for(position, text):
    """The keys to pick, in order. A calculation is spelt out card by card."""
    seat, move = position.state.to_move, position.parse(text)
    choices = choices_of(position, scene_of(position, seat))
    wanted = [choice for choice in choices if choice.result == move][:1]
    if not wanted:
        writing = {choice.result: choice for choice in choices if isinstance(choice.result, str)}
        calculation = position.format(move).removeprefix("make ")
        wanted = [writing[part] for part in re.findall(r"\[\d+\]|\d+|[a-z_]+|\S", calculation)]
        return [*(key for choice in wanted for step in choice.steps for key in step), Button("make")]
    return [key for step in wanted[0].steps for key in step]


def _spot(table, key):
    """Of equal cards, one that is not yet picked."""
    return min(
        (index for index in table.reachable() if table.pieces[index].piece.key == key), key=table.picked.__contains__
    )


def clicks(table, text):
    """The offset of each click in the table, worked out once the one before has been made."""
    for key in picks_for(table.position, text):
        region = table.pieces[_spot(table, key)].region
        table.scroll_to_region(region, animate=False, immediate=True)
        yield region.translate((2, 0)).offset + table.content_offset - table.scroll_offset


def keys(table, text):
    """Each key to press, likewise."""
    for key in picks_for(table.position, text):
        if table.cursor is None:
            yield "down"
        while table.cursor != _spot(table, key):
            yield "right" if table.cursor < _spot(table, key) else "left"
        yield "enter"
