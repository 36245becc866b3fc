"""The model behind the analysis board: a game tree with variations, and a cursor on one node."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace

from pizzacli.ai.budget import Budget
from pizzacli.ai.grading import Grade
from pizzacli.app.review.review import MoveReview, Review, decision_budget, gradable
from pizzacli.app.review.review_cache import ReviewCache
from pizzacli.core.seeds import fresh_seed, stream
from pizzacli.core.state import CHANCE, PUBLIC, only_move
from pizzacli.errors import IllegalMoveError, InputError
from pizzacli.framework.position import Position, limited_to
from pizzacli.framework.record import Record
from pizzacli.io.files import disk, jsontext, outputs
from pizzacli.io.text.safe import fold

STAY_HIDDEN = "the game is not finished, so hidden cards stay hidden"


class OverwriteError(InputError):
    """Saving would overwrite a file, so the user must be asked first."""

    def __init__(self, name: str) -> None:
        super().__init__(f"the file {name} exists already")
        self.name = name


def viewer_of(record: Record, seat: int | None) -> int | None:
    """Returns the view to which an unfinished game must be limited, or None if all cards may be shown.

    That is the seat of the only human player, or PUBLIC if there are several. Raises InputError if `seat`, which the
    user asked to see, is another one. The record of a real table holds no secrets.
    """
    people, now = [other for other, bot in enumerate(record.bots) if bot is None], record.now
    if now.state.over or not people or record.assisted is not None or not now.game.has_secrets(now.state):
        return None
    viewer = people[0] if len(people) == 1 else PUBLIC
    if seat not in (None, viewer):
        raise InputError(f"{STAY_HIDDEN}; for this seat's side, add --open", "seat")
    return viewer


def withheld_seats(record: Record, seat: int | None) -> frozenset[int]:
    """Returns the seats that the review of an unfinished game leaves out: all but `seat` if given, or else the bots."""
    if viewer_of(record, None) is None:
        return frozenset()
    if seat is not None and record.bots[seat] is not None:
        raise InputError(f"{STAY_HIDDEN}; for this seat's side, add --open", "seat")
    return frozenset(other for other, bot in enumerate(record.bots) if bot is not None or seat not in (None, other))


@dataclass(eq=False, repr=False)
class GameNode:
    """A position in the game tree."""

    position: Position
    parent: "GameNode | None" = None
    move: int | None = None  # The move that led here. It is None at the root and after an edit of the table.
    children: "list[GameNode]" = field(default_factory=list)  # The move of the actual game comes first.
    selected_child: "GameNode | None" = None  # The child that a step forward leads to.
    grade: Grade | None = None  # The grade of `move`.
    effort: float = 0  # The number of simulations behind the grade, or infinity if the position was solved.
    is_rough: bool = False  # Whether the grade is provisional.
    is_played: bool = False  # Whether the actual game passed through this node.
    is_saved: bool = False  # Whether the user has saved a line or position that passes through it.

    @property
    def is_chance(self) -> bool:
        return self.position.state.current_player() == CHANCE

    def offer_grade(self, grade: Grade, sims: int, is_rough: bool = False) -> None:
        """Stores a grade, unless the node has one from a longer search. A `sims` of 0 means a solved position."""
        effort = sims or math.inf
        if effort >= self.effort:
            self.grade, self.effort = grade, effort
        self.is_rough = is_rough

    def add(self, position: Position, move: int | None) -> "GameNode":
        self.selected_child = GameNode(position, self, move)
        self.children.append(self.selected_child)
        return self.selected_child

    def path(self) -> "list[GameNode]":
        """Returns the nodes from the root to this one."""
        nodes = [self]
        while nodes[-1].parent:
            nodes.append(nodes[-1].parent)
        return nodes[::-1]

    def continuation(self) -> "Iterator[GameNode]":
        """Yields the nodes after this one, to the end of the selected variation."""
        node = self.selected_child
        while node:
            yield node
            node = node.selected_child

    def subtree(self) -> "list[GameNode]":
        """Returns this node and all that follow from it, in any variation."""
        nodes = [self]
        for node in nodes:
            nodes.extend(node.children)
        return nodes


class AnalysisBoard:
    """A game tree with a cursor. Its "line" is the selected variation, from the root to a leaf."""

    def __init__(self, record: Record, viewer: int | None = None, seed: int | None = None) -> None:
        """Puts the cursor at the record's end. With a `viewer`, the tree stores only what that seat may know."""
        self.viewer, self.seed = viewer, fresh_seed() if seed is None else seed
        self.is_open = False
        self.wants_game = False  # Whether the user has asked to play on from the cursor against bots.
        self.bots = list(record.bots)
        self._is_choice: dict[GameNode, bool] = {}
        self._chance_rng = stream(self.seed, "explore")
        people = [seat for seat, bot in enumerate(record.bots) if bot is None and record.moves]
        seats = [viewer, record.assisted, *people, record.positions[0].state.to_move]
        # The board shows this seat's side of the table, winning chances and mistakes.
        self.seat = next(seat for seat in seats if seat is not None and seat >= 0)
        positions = record.positions if viewer is None else [limited_to(each, viewer) for each in record.positions]
        # The seed is dropped, since the hidden cards could be worked out from it in a saved line.
        self._record = replace(record.until(0), positions=positions[:1], seed=None)
        self.start = self.current = GameNode(positions[0], is_played=True)
        for index, move in enumerate(record.moves):
            seen = move if viewer is None else record.positions[index].state.observed_move(move, viewer)
            self.current = self.current.add(positions[index + 1], seen)
            self.current.is_played = True

    @classmethod
    def from_review(cls, review: Review, seed: int, viewer: int | None = None) -> "AnalysisBoard":
        """Returns a board with the review's grades, and the cursor before the first mistake."""
        board = cls(review.record, viewer, seed)
        board.seat = board.seat if review.seat is None else review.seat
        board._import_grades(review.move_reviews)
        if not board.next_mistake():
            board.go(board.start)
        return board

    @classmethod
    def from_game(cls, record: Record, viewer: int | None, seed: int) -> "AnalysisBoard":
        """Returns a board with the game's cached grades. Those from less than the default budget count as rough."""
        board, cache = cls(record, viewer, seed), ReviewCache(record)
        board._import_grades(cache.move_reviews(), is_rough=True)
        board._import_grades(cache.move_reviews(decision_budget(record, Budget())))
        return board

    def _import_grades(self, reviewed: Mapping[int, MoveReview], is_rough: bool = False) -> None:
        """Attaches grades by move index. A viewer gets only its own, since the others hint at hidden cards."""
        for index, node in enumerate(self.line[1:]):
            if index in reviewed and self.viewer in (None, reviewed[index].grade.seat):
                node.offer_grade(reviewed[index].grade, reviewed[index].sims, is_rough)

    # What is shown

    @property
    def line(self) -> list[GameNode]:
        """Returns the nodes from the root, through the cursor, to the end of the selected variation."""
        return [*self.current.path(), *self.current.continuation()]

    @property
    def viewing_seat(self) -> int | None:
        """Returns the seat whose view is shown, or None if all known cards are shown."""
        state = self.current.position.state
        if self.viewer is not None:
            return self.viewer
        return None if self.is_open or state.over or not state.knows(state.to_move) else state.to_move

    @property
    def seen(self) -> Position:
        """Returns the position to display. With a viewer, the stored position is already limited to its view."""
        position, seat = self.current.position, self.viewing_seat
        return position if seat is None or seat == self.viewer else limited_to(position, seat)

    def toggle_hidden_cards(self) -> None:
        """Toggles whether hidden cards are shown. Raises InputError if the board is limited to a viewer."""
        if self.viewer is not None:
            raise InputError(STAY_HIDDEN)
        self.is_open = not self.is_open

    def is_gradable(self, node: GameNode) -> bool:
        """Returns whether the move into a node was a real choice by the board's seat."""
        if node.parent is None or node.move is None or node.parent.position.state.current_player() != self.seat:
            return False
        if node not in self._is_choice:
            step = replace(self._record, positions=[node.parent.position], moves=[node.move])
            self._is_choice[node] = bool(gradable(step))
        return self._is_choice[node]

    def mistakes(self) -> list[GameNode]:
        """Returns the line's nodes that follow an inaccuracy, mistake or blunder by the board's seat."""
        return [node for node in self.line if node.grade and node.grade.seat == self.seat and node.grade.mark]

    def chances(self) -> list[float | None]:
        """Returns the seat's latest winning chance at each node of the line, or None where it is not yet known."""
        line, wins = self.line, list[float | None]()
        for node in line:
            before, after = node.selected_child and node.selected_child.grade, node.grade
            if node.position.state.over:
                wins.append(node.position.state.returns(self.seat))
            elif before and before.seat == self.seat:
                wins.append(before.best_win)
            else:
                wins.append(after.win if after and after.seat == self.seat else None)
        known = [index for index, win in enumerate(wins) if win is not None and not line[index].position.state.over]
        is_whole = not any(node.grade is None and self.is_gradable(node) for node in line[max(known, default=0) :])
        for index in range(len(wins) if is_whole else max(known, default=0)):
            if wins[index] is None and known:
                wins[index] = wins[max(index - 1, known[0])]
        return wins

    # Navigation

    def go(self, node: GameNode) -> None:
        """Moves the cursor to a node of the line or, if that is a chance node, on to the next decision."""
        self.current = next(
            each for each in [node, *node.continuation()] if not each.is_chance or not each.selected_child
        )

    def forward(self) -> None:
        """Steps to the next decision. Past the end of the line, chance outcomes are drawn at random."""
        self.go(self.current.selected_child or self.current)
        while self.current.is_chance:
            self.play(self.current.position.state.sample_chance(self._chance_rng))

    def back(self) -> None:
        earlier = [node for node in self.current.path()[:-1] if not node.is_chance]
        self.go(earlier[-1] if earlier else self.start)

    def next_mistake(self) -> bool:
        """Moves to the position before the next mistake, wrapping round. Returns whether there is any mistake."""
        parents, ahead = [node.parent for node in self.mistakes() if node.parent], set(self.current.continuation())
        self.current = next((node for node in parents if node in ahead), parents[0] if parents else self.current)
        return bool(parents)

    def return_to_game(self) -> None:
        """Moves back to where the variation left the actual game. The variation stays in the tree."""
        self.current = [node for node in self.current.path() if node.is_played][-1]
        if own := [child for child in self.current.children if child.is_played]:
            self.current.selected_child = own[0]
        if self.current.is_chance:
            self.go(self.current)

    # Variations

    def play(self, move: int) -> None:
        """Makes a legal move or chance outcome, followed by any chance events that have only one outcome."""
        known = next((child for child in self.current.children if child.move == move), None)
        self.current.selected_child = known or self.current.add(self.current.position.after(move), move)
        self.go(self.current.selected_child)
        if self.current.is_chance and (forced := only_move(self.current.position.state)) is not None:
            self.play(forced)

    def enter(self, text: str) -> None:
        """Makes a typed move. A typed roll or draw replaces the one that has just happened."""
        node = self.current
        if not node.is_chance and node.position.is_chance(text):
            while node.parent and node.parent.is_chance and node.move is not None:
                node = node.parent
                if node.position.chance_word() == fold(text).partition(" ")[0]:
                    break
            else:
                node = self.current
        supposed = node.position.seen_by(node.position.state.to_move + 1) if node.is_chance else node.position
        try:
            move = node.position.parse(text)
        except IllegalMoveError:
            # As far as this seat knows, a card in a rival's hand could still have been drawn.
            move = supposed.parse(text)
            node = node.add(supposed, None)
        self.current = node
        self.play(move)

    def change(self, position: Position) -> None:
        """Starts a variation from an edited position."""
        self.current = self.current.add(position, None)

    def adopt_branches(self, earlier: "AnalysisBoard") -> None:
        """Takes over the variations of an earlier board of this game, which may since have gone on or been undone."""
        pairs = [(self.start, earlier.start)]
        for own, old in pairs:
            seen = {child.move: child for child in own.children if child.move is not None}
            if earlier.viewer not in (None, self.viewer):
                seen = {own.position.state.observed_move(move, earlier.viewer): seen[move] for move in seen}
            for child in old.children:
                if child.move in seen:
                    pairs.append((seen[child.move], child))
                elif not all(node.is_played for node in child.subtree()):
                    for node in child.subtree():
                        node.is_saved, node.is_played = node.is_saved or node.is_played, False
                    child.parent, own.selected_child = own, own.selected_child or child
                    own.children.append(child)

    def ask_for_game(self) -> None:
        """Notes that a game is to start at the cursor. Raises InputError if the position cannot be played on."""
        position = self.current.position
        if position.is_over:
            raise InputError("the game is over here, so go back to an earlier move first")
        position.game.files.check_playable(position.state)
        self.wants_game = True
        self._mark_saved(self.current.path())  # The new game's record starts with this position.

    # Saving

    @property
    def has_unsaved_branches(self) -> bool:
        return not all(node.is_played or node.is_saved for node in self.start.subtree())

    def _mark_saved(self, nodes: list[GameNode]) -> None:
        for node in nodes:
            node.is_saved = True

    def record(self, nodes: list[GameNode]) -> Record:
        """Returns a record of the nodes, from the last one that no move leads to, such as an edit of the table."""
        record = replace(self._record, positions=[nodes[0].position], moves=[], texts=[])
        for node in nodes[1:]:
            if node.move is not None and not record.now.state.why_illegal(node.move):
                record.add(node.move)
                if record.now.state.current_player() == node.position.state.current_player():
                    continue
            record = replace(record, positions=[node.position], moves=[], texts=[])
        return record

    def save(self, name: str, is_line: bool, replaces: bool = False) -> str:
        """Writes the current position with its history, or the whole line as a record, and returns the path.

        Unless `replaces` is true, it raises OverwriteError rather than overwrite a file.
        """
        game = self.current.position.game.name
        nodes = self.line if is_line else self.current.path()
        record = self.record(nodes)
        if is_line:
            record.bots = record.bots if self.line[-1].is_played else [None] * len(record.bots)
            kind, text = replace(outputs.RECORD, noun="line", remedy="choose another name"), record.to_text()
        else:
            kind, text = outputs.POSITION, jsontext.dump(record.with_history(len(record.moves)).to_json()) + "\n"
        if name:
            path = outputs.checked_file(name, kind, "save")
            if not replaces and path.is_file() and path.stat().st_size:
                raise OverwriteError(name)
            disk.write_text(path, text)
        else:
            path = disk.write_new(outputs.expanded(f"{game}-{kind.noun}.json"), text)
        self._mark_saved(nodes)
        return str(path)
