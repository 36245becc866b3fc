import pytest
from tables import SHOWN, TABLES, cards_of
from test_play import QUICK, flags

from pizzacli.ai.arena.players import player_named
from pizzacli.ai.search.budget import Budget
from pizzacli.app.new import new_table
from pizzacli.games.seeds import stream
from pizzacli.games.state import CHANCE, only_move
from pizzacli.io.position import Position
from pizzacli.io.record import Record

SEAT = 1


def what_one_seat_types(table):
    """A whole game from its first card, as seat 2 sees it; and its true end."""
    state, followed, rng = new_table(*table), new_table(*table), stream(3)
    state.redeal(rng)
    truth, lines = Position.of(state), []

    def answer(question, read):
        lines.append(",".join(truth.to_json()["players"][SEAT]["orders"][len(lines)]))
        return read(lines[-1])

    truth.io.take_seat(followed, SEAT, answer)
    followed, bot = Position.of(followed), player_named("greedy", Budget())
    while not truth.state.over:
        seat = truth.state.actor()
        move = truth.state.sample(rng) if seat == CHANCE else bot.choose(truth.state.view(seat), rng)
        texts = [followed.format(truth.state.observed(move, SEAT))]
        texts += SHOWN[table[0]](truth, move, followed.after(followed.parse(texts[0]))) if table[0] in SHOWN else []
        for text in texts:
            if followed.seat or only_move(followed.state) is None:
                lines.append(text if followed.seat else text.partition(" ")[2])
            followed = followed.after(followed.parse(text))
        truth = truth.after(move)
    return lines, truth


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_a_whole_game_is_followed(cli, table, tmp_path):
    lines, truth = what_one_seat_types(table)
    result = cli(
        "assist", *flags(table), "--seat", SEAT + 1, *QUICK, "--save", tmp_path / "g.json", stdin="\n".join(lines)
    )
    record = Record.load(tmp_path / "g.json")
    assert (record.now.state.over, record.now.winners) == (True, truth.winners), result.out[-1500:]
    assert [record.now.state.score(seat) for seat in range(table[1])] == [
        truth.state.score(seat) for seat in range(table[1])
    ]
    assert "Best for you" in result.out
    for position in record.positions[::7]:
        for seat, player in enumerate(position.to_json()["players"]):
            assert seat == SEAT or not cards_of(player.get("hand", player.get("secret", 0)))[0]


def assist(cli, tmp_path, game, *lines):
    result = cli("assist", game, *QUICK, "--save", tmp_path / "g.json", stdin="\n".join(lines) + "\n")
    return result.out, Record.load(tmp_path / "g.json")


def test_it_asks_for_the_table_and_takes_a_hand_on_one_line(cli, tmp_path):
    out, record = assist(cli, tmp_path, "basso", "9", "2", "1", "1 2 2 10 10", "1 2 2 5 ham 7 x", "2+3", "")
    assert all(words in out for words in ("2 to 5 players", "no 10 left", "Best for you"))
    assert record.positions[15].to_json()["players"][0]["hand"] == [1, 2, 2, 5, 7, 9, "x"]
    assert record.texts[15].split()[0] in ("make", "pass")


def test_mistakes_are_undone_or_corrected(cli, tmp_path):
    lines = ["2", "1", "1,2,2,5,9,7,x", "4", "undo", "2+3", "7-2", "history", "fix 1 3", "fix 15 9"]
    out, record = assist(cli, tmp_path, "basso", *lines)
    assert (record.texts[0], record.texts[14:]) == ("draw 3", ["turn 2+3", "make 7-2"])
    assert "a later move would not fit" in out
    cli("assist", "--resume", tmp_path / "g.json", *QUICK, stdin="9\n")
    assert Record.load(tmp_path / "g.json").texts[-1] == "turn 9"


def test_in_party_any_seat_may_be_first(cli, tmp_path):
    _, record = assist(cli, tmp_path, "party", "3", "1", "1 1 1 1 1", "9", "seat 3: 4+5")
    assert [player["points"] for player in record.now.to_json()["players"]] == [0, 0, 1]
