"""The analysis board: a game as a tree of positions, with the place that is being looked at."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from pizzacli.ai.budget import Budget
from pizzacli.ai.grading import Grade
from pizzacli.app.review.review import Judged, Review, decision_budget, gradable
from pizzacli.app.review.review_cache import KeptReview
from pizzacli.core.seeds import fresh_seed, stream
from pizzacli.core.state import CHANCE, PUBLIC, only_move
from pizzacli.errors import IllegalMoveError, InputError
from pizzacli.framework.position import Position
from pizzacli.framework.record import Record
from pizzacli.io.files import disk, jsontext, outputs
from pizzacli.io.text.safe import fold

STAY_HIDDEN = "the game is not finished, so hidden cards stay hidden"


class FileTakenError(InputError):
    """The file holds a position, which is replaced only if the person agrees."""

    def __init__(self, name: str) -> None:
        super().__init__(f"the file {name} exists already")
        self.name = name


def viewer_of(record: Record, seat: int | None) -> int | None:
    """Whose view a saved game is held to while people can still play it on: the one person's, or the onlooker's.

    `seat` is the side that was asked for. The record of a real table holds no secrets.
    """
    people, now = [place for place, bot in enumerate(record.bots) if bot is None], record.now
    if now.state.over or not people or record.assisted is not None or not now.io.has_secrets(now.state):
        return None
    viewer = people[0] if len(people) == 1 else PUBLIC
    if seat not in (None, viewer):
        raise InputError(f"{STAY_HIDDEN}; for this seat's side, add --open", "seat")
    return viewer


def withheld_seats(record: Record, seat: int | None) -> frozenset[int]:
    """Those that a review leaves out while people can still play on: the bots, or all but the person who asks."""
    if viewer_of(record, None) is None:
        return frozenset()
    if seat is not None and record.bots[seat] is not None:
        raise InputError(f"{STAY_HIDDEN}; for this seat's side, add --open", "seat")
    return frozenset(other for other, bot in enumerate(record.bots) if bot is not None or seat not in (None, other))


@dataclass(eq=False, repr=False)
class Moment:
    position: Position
    parent: "Moment | None" = None
    move: int | None = None  # that led here; None at the start, and after a change to the table
    children: "list[Moment]" = field(default_factory=list)  # the game's own move first
    follower: "Moment | None" = None  # the child that a step forward leads to
    grade: Grade | None = None  # of the move that led here
    effort: float = 0  # the simulations behind that grade; infinite if the position was solved
    is_rough: bool = False  # whether that grade is only a first look
    is_played: bool = False  # whether the game itself came here

    @property
    def is_chance(self) -> bool:
        return self.position.state.actor() == CHANCE

    def offer_grade(self, grade: Grade, sims: int, is_rough: bool = False) -> None:
        """Takes the grade, unless it has one from a longer search. No simulations stand for a solved position."""
        effort = sims or math.inf
        if effort >= self.effort:
            self.grade, self.effort = grade, effort
        self.is_rough = is_rough

    def add(self, position: Position, move: int | None) -> "Moment":
        self.follower = Moment(position, self, move)
        self.children.append(self.follower)
        return self.follower

    def path(self) -> "list[Moment]":
        """From the start to here."""
        nodes = [self]
        while nodes[-1].parent:
            nodes.append(nodes[-1].parent)
        return nodes[::-1]

    def onward(self) -> "Iterator[Moment]":
        node = self.follower
        while node:
            yield node
            node = node.follower


class Exploration:
    def __init__(self, record: Record, viewer: int | None = None, seed: int | None = None) -> None:
        """It starts at the record's end. With a `viewer` it keeps only what that seat may know, so nothing can leak."""
        self.viewer, self.seed = viewer, fresh_seed() if seed is None else seed
        self.is_open = False
        self._is_choice: dict[Moment, bool] = {}
        self._luck = stream(self.seed, "explore")
        people = [seat for seat, bot in enumerate(record.bots) if bot is None and record.moves]
        seats = [viewer, record.assisted, *people, record.positions[0].state.to_move]
        # Whose side, chances and mistakes are shown:
        self.seat = next(seat for seat in seats if seat is not None and seat >= 0)
        positions = record.positions if viewer is None else [each.view(viewer) for each in record.positions]
        # A saved line goes without the game's seed, from which the hidden cards would follow.
        self._record = replace(record.until(0), positions=positions[:1], seed=None)
        self.start = self.here = Moment(positions[0], is_played=True)
        for place, move in enumerate(record.moves):
            seen = move if viewer is None else record.positions[place].state.observed(move, viewer)
            self.here = self.here.add(positions[place + 1], seen)
            self.here.is_played = True

    @classmethod
    def of_review(cls, review: Review, seed: int, viewer: int | None = None) -> "Exploration":
        """With the review's grades, at the first mistake."""
        board = cls(review.record, viewer, seed)
        board.seat = board.seat if review.seat is None else review.seat
        board._take(review.judged)
        if not board.next_mistake():
            board.go(board.start)
        return board

    @classmethod
    def of_game(cls, record: Record, viewer: int | None, seed: int) -> "Exploration":
        """With the grades of its kept review. Those of a hasty one are a first look."""
        board, kept = cls(record, viewer, seed), KeptReview(record)
        board._take(kept.judged(), is_rough=True)
        board._take(kept.judged(decision_budget(record, Budget())))
        return board

    def _take(self, judged: Mapping[int, Judged], is_rough: bool = False) -> None:
        """By the move's place. A viewer gets only its own, as the others hint at secrets."""
        for place, node in enumerate(self.line[1:]):
            if place in judged and self.viewer in (None, judged[place].grade.seat):
                node.offer_grade(judged[place].grade, judged[place].sims, is_rough)

    # What is shown

    @property
    def line(self) -> list[Moment]:
        """From the start, through here, to the end of the branch."""
        return [*self.here.path(), *self.here.onward()]

    @property
    def eye(self) -> int | None:
        """The seat whose knowledge is shown, or None for all that is known."""
        state = self.here.position.state
        if self.viewer is not None:
            return self.viewer
        return None if self.is_open or state.over or not state.knows(state.to_move) else state.to_move

    @property
    def seen(self) -> Position:
        """With a viewer, the positions hold only its view and the cards that it has supposed."""
        return self.here.position if self.eye in (None, self.viewer) else self.here.position.view(self.eye or 0)

    def switch_cards(self) -> None:
        if self.viewer is not None:
            raise InputError(STAY_HIDDEN)
        self.is_open = not self.is_open

    def is_gradable(self, node: Moment) -> bool:
        """Whether a choice of the seat led to the node."""
        if node.parent is None or node.move is None or node.parent.position.state.actor() != self.seat:
            return False
        if node not in self._is_choice:
            step = replace(self._record, positions=[node.parent.position], moves=[node.move])
            self._is_choice[node] = bool(gradable(step))
        return self._is_choice[node]

    def mistakes(self) -> list[Moment]:
        """The nodes of the line that a marked move of the seat led to."""
        return [node for node in self.line if node.grade and node.grade.seat == self.seat and node.grade.mark]

    def chances(self) -> list[float | None]:
        """For each node of the line, the seat's latest estimate of its chance; None as far as it is not worked out."""
        line, wins = self.line, list[float | None]()
        for node in line:
            before, after = node.follower and node.follower.grade, node.grade
            if node.position.state.over:
                wins.append(node.position.state.share(self.seat))
            elif before and before.seat == self.seat:
                wins.append(before.best_win)
            else:
                wins.append(after.win if after and after.seat == self.seat else None)
        known = [place for place, win in enumerate(wins) if win is not None and not line[place].position.state.over]
        is_whole = not any(node.grade is None and self.is_gradable(node) for node in line[max(known, default=0) :])
        for place in range(len(wins) if is_whole else max(known, default=0)):
            if wins[place] is None and known:
                wins[place] = wins[max(place - 1, known[0])]
        return wins

    # Moving about

    def go(self, node: Moment) -> None:
        """To a node of the line or, if chance moves there, to the next decision."""
        self.here = next(each for each in [node, *node.onward()] if not each.is_chance or not each.follower)

    def forward(self) -> None:
        """Where chance moves next, it does so at random."""
        self.go(self.here.follower or self.here)
        while self.here.is_chance:
            self.play(self.here.position.state.sample(self._luck))

    def back(self) -> None:
        earlier = [node for node in self.here.path()[:-1] if not node.is_chance]
        self.go(earlier[-1] if earlier else self.start)

    def next_mistake(self) -> bool:
        """Goes to the position before it; after the last one, to the first."""
        places, ahead = [node.parent for node in self.mistakes() if node.parent], set(self.here.onward())
        self.here = next((node for node in places if node in ahead), places[0] if places else self.here)
        return bool(places)

    def return_to_game(self) -> None:
        """To where the line left the game. Its branches are kept, for when the same moves are tried again."""
        self.here = [node for node in self.here.path() if node.is_played][-1]
        if own := [child for child in self.here.children if child.is_played]:
            self.here.follower = own[0]
        if self.here.is_chance:
            self.go(self.here)

    # Trying things

    def play(self, move: int) -> None:
        """Makes a legal move or chance outcome, and stops where there is something to choose."""
        known = next((child for child in self.here.children if child.move == move), None)
        self.here.follower = known or self.here.add(self.here.position.after(move), move)
        self.go(self.here.follower)
        if self.here.is_chance and (forced := only_move(self.here.position.state)) is not None:
            self.play(forced)

    def enter(self, text: str) -> None:
        """A move as typed. A roll or a draw that has just happened is replaced."""
        node = self.here
        if not node.is_chance and node.position.is_chance(text):
            while node.parent and node.parent.is_chance and node.move is not None:
                node = node.parent
                if node.position.chance_word() == fold(text).partition(" ")[0]:
                    break
            else:
                node = self.here
        supposed = node.position.view(node.position.state.to_move) if node.is_chance else node.position
        try:
            move = node.position.parse(text)
        except IllegalMoveError:
            # A card that a rival happens to hold could still have come, for all that this seat knows.
            move = supposed.parse(text)
            node = node.add(supposed, None)
        self.here = node
        self.play(move)

    def change(self, position: Position) -> None:
        """Branches to a changed table."""
        self.here = self.here.add(position, None)

    # Saving

    def record(self, nodes: list[Moment]) -> Record:
        """As far back as the moves can be replayed: not past a change to the table, or a card shown to all."""
        record = replace(self._record, positions=[nodes[0].position], moves=[], texts=[])
        for node in nodes[1:]:
            if node.move is not None and not record.now.state.refusal(node.move):
                record.add(node.move)
                if record.now.state.actor() == node.position.state.actor():
                    continue
            record = replace(record, positions=[node.position], moves=[], texts=[])
        return record

    def save(self, name: str, is_line: bool, replaces: bool = False) -> str:
        """Writes the position with all that is known of it, or the line as a record. Returns the path.

        Without `replaces`, it raises FileTakenError instead of replacing a position.
        """
        game = self.here.position.state.game
        if is_line:
            record = self.record(self.line)
            record.bots = record.bots if self.line[-1].is_played else [None] * len(record.bots)
            kind, text = replace(outputs.RECORD, noun="line", remedy="choose another name"), record.to_text()
        else:
            record = self.record(self.here.path())
            kind, text = outputs.POSITION, jsontext.dump(record.with_history(len(record.moves)).to_json()) + "\n"
        if not name:
            return str(disk.write_new(outputs.expanded(f"{game}-{kind.noun}.json"), text))
        path = outputs.checked_file(name, kind, "save")
        if not replaces and path.is_file() and path.stat().st_size:
            raise FileTakenError(name)
        disk.write_text(path, text)
        return str(path)
