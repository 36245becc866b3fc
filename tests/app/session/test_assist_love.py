"""Follows a three-player game of Pizza Love through `assist`, and counts the keys."""

import pytest
from helpers import bot_named, game_of, new_table
from test_play import QUICK

from pizzacli.app.loading import load_record
from pizzacli.cli.console import PlainUI
from pizzacli.core.seeds import stream
from pizzacli.core.state import CHANCE
from pizzacli.framework.position import Position

NAMES = ["you", "Bo", "Cy"]


def true_turns(seed):
    """Yields each turn of a game, as each move's text with the positions before and after it.

    The bot seldom exchanges twice, so every other turn starts with two random exchanges of up to four cards in all.
    """
    state, rng, bot = new_table("love", 3, {}), stream(seed), bot_named("love", "greedy")
    state.determinize(rng)
    position, turn = Position.of(game_of(state), state), []
    while not position.is_over:
        state = position.state
        seat = state.current_player()
        move = state.sample_chance(rng) if seat == CHANCE else bot.choose(state.view(seat), rng)
        if seat >= 0 and state.turns % 2 and state.exchanges < 2 and not state.made:
            small = [text for text in position.legal_moves if text.startswith("exchange") and text.count(",") < 3]
            move = position.parse(small[rng.randrange(len(small))]) if small else move
        turn.append((position, position.format(move), after := position.after(move)))
        if after.is_over or after.state.turn != state.turn:
            yield turn
            turn = []
        position = after


def stacks(position, seat):
    return ["".join(map(str, stack)) for stack in position.to_json()["players"][seat]["storage"]]


def slots(before, after, seat):
    """Returns the shortest text for a seat's slots, which is empty if they have not changed."""
    pairs = list(zip(stacks(before, seat), stacks(after, seat), strict=True))
    texts = [
        min(new or "-", f".{new[len(old) :]}" if new.startswith(old) else new or "-", key=len) for old, new in pairs
    ]
    return " ".join(texts) if any(old != new for old, new in pairs) else ""


def report(part):
    """Yields the lines for a part of a rival's turn with at most one pizza, given the questions that follow."""
    start, (_, last, end) = part[0][0], part[-1]
    mover, texts = start.state.turn, [text for _, text, _ in part]
    if len(part) == 1 and last.startswith("store"):
        yield "{1} {3}".format(*last.split())
        return
    answers = {f"{name}'s slots".replace("you's", "your"): slots(start, end, seat) for seat, name in enumerate(NAMES)}
    answers["Has the turn ended"] = "y" if last.startswith("store") else "n"
    for before, text, after in part:
        if text.startswith("make"):
            cards = after.to_json()["used"]
            for card in before.to_json()["used"]:
                cards.remove(card)
            answers["Which cards went"] = " ".join(map(str, cards)) if "x" in cards else ""
        elif text.startswith(("gift", "turn")):
            answers["Who got" if text.startswith("gift") else "is turned"] = text.partition(" ")[2]
    has_made = any(text.startswith("make") for text in texts)
    question = yield ("m " if has_made else "") + (slots(start, end, mover) or ". . . .")
    while words := next((words for words in answers if words in question), None):
        question = yield answers.pop(words)


def typist(turns, keys):
    """Yields what the user in seat 1 types. For each rival's turn, it adds the moves and the keys to `keys`."""
    question = yield
    for turn in turns:
        parts, count = [[]], 0
        for step in turn:
            text = step[1]
            if turn[0][0].state.turn == 0:
                if not text.startswith("draw") or step[0].state.to_move == 0:
                    question = yield text
            elif not text.startswith("draw"):
                has_made = any(move.startswith("make") for _, move, _ in parts[-1])
                if text == "swap" and not has_made:
                    parts.insert(-1, "swap")
                elif text == "swap":
                    parts += ["swap", []]
                elif has_made and text.startswith("make"):
                    parts.append([step])
                else:
                    parts[-1].append(step)
        for part in filter(None, parts):
            lines = (line for line in ["swap"]) if part == "swap" else report(part)
            line = next(lines)
            while line is not None:
                count += len(line) + 1
                question = yield line
                try:
                    line = lines.send(question)
                except StopIteration:
                    line = None
        if count:
            keys.append(([text.split()[0] for _, text, _ in turn if not text.startswith("draw")], count))


def follow(cli, monkeypatch, path, turns):
    keys = []
    lines = typist(turns, keys)
    next(lines)

    def read(ui, question):
        try:
            return lines.send(question.task)
        except StopIteration:
            raise EOFError from None

    def show_error(ui, error):
        raise AssertionError(error.message)

    monkeypatch.setattr(PlainUI, "read", read)
    monkeypatch.setattr(PlainUI, "show_error", show_error)
    cli("assist", "love", "--players", 3, "--seat", 1, "--names", ",".join(NAMES), *QUICK, "--save", path)
    return keys


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_game_is_followed_with_few_keys(cli, monkeypatch, tmp_path, seed):
    turns = list(true_turns(seed))
    keys = follow(cli, monkeypatch, tmp_path / "g.json", turns)
    followed, truth = load_record(tmp_path / "g.json").now.to_json(), turns[-1][-1][2].seen_by(1).to_json()
    for player in followed["players"]:
        del player["name"]
    for key in ("winners", "players", "exchange_pizza", "used", "used_pizzas", "draw_pile"):
        assert followed[key] == truth[key]
    storing = [count for verbs, count in keys if verbs == ["store"]]
    exchanging = [count for verbs, count in keys if verbs.count("exchange") == 2]
    assert max(storing) < 6
    assert max(exchanging) < 50
