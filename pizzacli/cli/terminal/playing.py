"""A game between people and bots."""

import time

from pizzacli.ai.arena.players import Player
from pizzacli.ai.grading import grade
from pizzacli.ai.search.budget import Budget
from pizzacli.app.thinking import think
from pizzacli.app.versus import Versus
from pizzacli.cli.terminal import output
from pizzacli.cli.terminal.console import Console, complain
from pizzacli.cli.terminal.sitting import Sitting
from pizzacli.errors import InputError
from pizzacli.games.seeds import derive, stream
from pizzacli.games.state import CHANCE, PUBLIC, only_move
from pizzacli.io.files.saving import Saver
from pizzacli.io.record import Record
from pizzacli.io.text import layout


class Playing(Sitting):
    def __init__(
        self,
        console: Console,
        record: Record,
        saver: Saver,
        budget: Budget,
        seed: int,
        bots: dict[int, Player],
        tutor: bool,
    ) -> None:
        super().__init__(console, record, saver, budget, seed)
        self.bots = bots
        self.tutor = tutor
        self.people = [seat for seat in range(record.now.state.players) if seat not in bots]
        self.listener = self.people[0] if len(self.people) == 1 else PUBLIC  # who the moves are told to
        self._at_the_screen = self.listener

    @property
    def viewer(self) -> int:
        return self._at_the_screen

    def is_entry(self, place: int) -> bool:
        state = self.record.positions[place].state
        return state.actor() in self.people and only_move(state) is None

    def step(self) -> None:
        state = self.now.state
        seat = state.actor()
        # The streams depend on the place in the game alone, so taking a move back does not reroll the dice.
        if seat == CHANCE:
            move = state.sample(stream(self.seed, "luck", len(self.record.moves)))
        elif (forced := only_move(state)) is not None:
            move = forced
        elif seat in self.bots:
            move = self.bots[seat].choose(state.view(seat), stream(self.seed, "bot", len(self.record.moves)))
        else:
            move = self._ask(seat)
        self.commit(move, self.listener)

    def _ask(self, seat: int) -> int:
        is_shared = len(self.people) > 1 and self.now.io.has_secrets(self.now.state)
        if is_shared and self.console.is_terminal and self._at_the_screen != seat:
            self._at_the_screen = PUBLIC
            output.show(layout.bold(layout.wrap(f"Hand over to {self.now.labels[seat]}.")))
            if self.console.read("Press Enter when only they can see. ", owner=PUBLIC).lower() in ("quit", "q"):
                raise EOFError
        self._at_the_screen = seat
        output.show(f"\n{self.seen.draw()}\n")
        move = self.read_move()
        if is_shared and self.now.after(move).state.actor() != seat:
            self.console.clear()
            self._at_the_screen = PUBLIC
        return move

    def read_move(self, seconds: float | None = None) -> int:
        """Asks until a legal move is typed, and the tutor is content or overruled."""
        deadline = None if seconds is None else time.monotonic() + seconds
        while True:
            line = self.entry(f"{self.seen.labels[self.viewer]}> ", deadline)
            try:
                move = self.seen.parse(line)
            except InputError as error:
                complain(error if line else InputError("type a move, or help"))
                continue
            if not self.tutor or self._is_kept(move):
                self.undone.clear()
                return move

    def _is_kept(self, move: int) -> bool:
        seen = self.seen
        analysis = think(seen.state, self.budget, derive(self.seed, "tutor", len(self.record.moves)), study=[move])
        graded = grade(analysis, move)
        if graded.mark is None:
            return True
        better = seen.io.wording.advise(seen.state, graded.best, seen.labels)
        why_not = Versus(seen, analysis).told(analysis.verdict_on(move))
        output.show(
            layout.wrap(
                f"Tutor: that loses about {graded.loss * 100:.0f} points of your chance to win ({why_not}). "
                f"Better: {better}."
            )
        )
        return self.console.read("Take it back? [Y/n] ", owner=PUBLIC).lower() in ("n", "no")
