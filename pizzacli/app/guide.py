"""Helps a person through a game: examples, the guided first turns, and hints."""

from pizzacli.ai.search.budget import Budget
from pizzacli.app.advice import HASTY, Advice
from pizzacli.app.best import advise
from pizzacli.app.extras import extras_for
from pizzacli.app.ranking import rest_of_turn, turn_in_words
from pizzacli.app.sitting.front import GAP, Remark
from pizzacli.errors import listing
from pizzacli.games.seeds import stream
from pizzacli.io.game import teaching_for
from pizzacli.io.position import Position
from pizzacli.io.record import Record
from pizzacli.io.text import grammar, layout

GUIDED_MOVES = 8  # decisions for which a coach suggests a move, even without a lesson
_COACH_BUDGET = Budget(sims=300)


class Guide:
    """A kind of move is shown by an example until the person has made one of their own."""

    def __init__(self) -> None:
        self.learnt: set[str] = set()  # the first words of moves
        self._example = -1

    def prompt(self, seen: Position, insist: bool = False) -> str:
        game = seen.state.game
        self._example = extras_for(game).example(seen.state, stream(0))
        if seen.format(self._example).split()[0] in self.learnt and not insist:
            return ""
        return layout.wrap(f"{teaching_for(game).task(seen.state)}. Example: {seen.spoken(self._example)}")

    def first_example(self, seen: Position) -> str:
        """For the screen, which marks what can be picked. More than one example would do the player's thinking."""
        if self._example >= 0:
            return ""
        self._example = extras_for(seen.state.game).example(seen.state, stream(0))
        return seen.spoken(self._example)

    def note(self, seen: Position, move: int) -> None:
        """To copy the example is not yet to know the move."""
        if move != self._example:
            self.learnt.add(seen.format(move).split()[0])


class Coach:
    """Gives each of the game's lessons once, when it first applies, and suggests moves for a start."""

    def __init__(self) -> None:
        self.taught: set[str] = set()
        self.decisions = 0
        self.is_done = False  # with suggesting

    def remarks(self, seen: Position, seed: int) -> list[Remark]:
        lessons, self.decisions = teaching_for(seen.state.game).lessons, self.decisions + 1
        move = advise(seen, _COACH_BUDGET, seed).analysis.verdicts[0].move
        suggestion = Remark(f"Try this: {seen.io.wording.advise(seen.state, move, seen.labels)}.", "good")
        for title, text in lessons(seen.state, move) if lessons else ():
            if title not in self.taught:
                self.taught.add(title)
                return [Remark(title, "strong"), Remark(text), GAP, suggestion]
        if self.decisions <= GUIDED_MOVES:
            return [suggestion, Remark(grammar.sentence(seen.io.wording.why(seen.state, move, seen.labels)))]
        farewell = Remark("Now choose for yourself. Anything new is still explained, and F2 gives a hint.")
        is_new, self.is_done = not self.is_done, True
        return [farewell] * is_new


def ranking(advice: Advice, count: int) -> list[Remark]:
    """For a narrow column: the best moves at a glance, and then their reasons."""
    position, analysis, shown = advice.position, advice.analysis, advice.offered(count)
    best, remarks = shown[0], [Remark(advice.threat, "bad"), GAP] * bool(advice.threat)
    for number, verdict in enumerate(shown, 1):
        row = f"#{number} {layout.chance(verdict.win, verdict.exact)} {position.spoken(verdict.move)}"
        remarks.append(Remark(row, "good" if verdict is best else "plain"))
    doubt = "Exact chances of winning." if best.exact else f"Chances of winning, ±{best.margin * 100:.1f}."
    close = [f"#{number}" for number, verdict in enumerate(shown, 1) if verdict in analysis.too_close]
    doubt += f" {listing(close, 'or')} may be just as good." * bool(close) + f" {HASTY}" * analysis.is_hasty
    remarks.append(Remark(doubt, "faint"))
    for number, verdict in enumerate(shown, 1):
        why = turn_in_words(advice.versus, verdict) if advice.turns else advice.versus.told(verdict)
        remarks += [GAP, Remark(f"#{number}: {grammar.sentence(why)}", "plain" if verdict is best else "faint")]
        if verdict is best and not advice.turns and (later := rest_of_turn(advice.versus, best)):
            remarks.append(Remark(f"Then: {'; '.join(later)}."))
    return remarks + [each for read in advice.remarks if read != advice.threat for each in (GAP, Remark(read, "faint"))]


def hint_steps(advice: Advice) -> list[str]:
    line = advice.analysis.line(advice.analysis.verdicts[0], whole_turn=True)
    return teaching_for(advice.position.state.game).hints(line)


def told(record: Record, viewer: int) -> list[str]:
    """All the moves, in sentences."""
    steps = zip(record.positions, record.moves, strict=False)
    return [line for position, move in steps for line in position.narrate(move, viewer)]
