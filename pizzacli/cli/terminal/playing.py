"""A game between people and bots."""

from pizzacli.ai.arena.players import Player
from pizzacli.ai.search.budget import Budget
from pizzacli.app import guide
from pizzacli.app.advice import Advice
from pizzacli.app.guide import Guide
from pizzacli.app.luck import next_outcome
from pizzacli.app.review import judge_move
from pizzacli.cli.terminal import output
from pizzacli.cli.terminal.console import Console, complain
from pizzacli.cli.terminal.sitting import HINT_MOVES, Sitting
from pizzacli.errors import InputError
from pizzacli.games.seeds import derive, stream
from pizzacli.games.state import CHANCE, PUBLIC, only_move
from pizzacli.io.files.saving import Saver
from pizzacli.io.game import teaching_for
from pizzacli.io.position import Position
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
        self.guides = {seat: Guide() for seat in self.people}
        self._hints: tuple[Position, list[str]] | None = None  # those still to come, and their position
        self.commands["hint"] = (self.hint, "helps a step further each time; 'hint all' ranks your best moves at once")
        self.commands["history"] = (self._history, "tells the whole game so far")

    def welcome(self) -> None:
        if self.people:
            output.show(
                "\n".join([layout.bold(self.now.io.title), *teaching_for(self.now.state.game).primer(self.now.state)])
            )
        super().welcome()

    def hint(self, rest: str) -> None:
        if self._hints is None or self._hints[0] is not self.now or not self._hints[1]:
            advice = self.advise()
            steps = guide.hint_steps(advice) if isinstance(advice, Advice) else []
            self._hints = (
                self.now,
                [
                    *(f"{step} {layout.dim('(hint again for more)')}" for step in steps),
                    advice.to_text(HINT_MOVES, brief=True),
                ],
            )
        if rest:
            del self._hints[1][:-1]
        output.show(self._hints[1].pop(0))

    def _history(self, rest: str) -> None:
        output.page(
            "\n".join(layout.wrap(line, "  ") for line in guide.told(self.record, 0, self.viewer))
            or "Nothing has happened yet."
        )

    def show_table(self) -> None:
        """With what is asked for, if the person still needs that."""
        seat, seen = self.viewer, self.seen
        prompt = self.guides[seat].prompt(seen)
        if self.console.is_terminal:
            own = [
                place
                for place, position in enumerate(self.record.positions[:-1])
                if position.seat == seat + 1 and self.is_entry(place)
            ]
            rows = output.rows() - len(prompt.splitlines()) - 1
            output.show(
                guide.screen(self.record, own[-1] + 1 if own else 0, seen, seat, rows)
                if self.record.moves
                else f"\n{seen.draw()}\n"
            )
        else:
            output.show(f"\n{seen.draw()}\n")
        if prompt:
            output.show(prompt)

    @property
    def viewer(self) -> int:
        return self._at_the_screen

    def is_entry(self, place: int) -> bool:
        state = self.record.positions[place].state
        return state.actor() in self.people and only_move(state) is None

    def step(self) -> None:
        state = self.now.state
        seat = state.actor()
        if seat == CHANCE:
            move = next_outcome(self.record, self.seed)
        elif (forced := only_move(state)) is not None:
            move = forced
        elif seat in self.bots:
            self.bots[seat].recall(
                [
                    (position.state, made)
                    for position, made in zip(self.record.positions, self.record.moves, strict=False)
                ]
            )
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
        self.show_table()
        move = self.read_move()
        if is_shared and self.now.after(move).state.actor() != seat:
            self.console.clear()
            self._at_the_screen = PUBLIC
        return move

    def read_move(self) -> int:
        """Asks until a legal move is typed, and the tutor is content or overruled."""
        while True:
            line = self.entry(f"{self.seen.labels[self.viewer]}> ")
            if not line:
                output.show(self.guides[self.viewer].prompt(self.seen, insist=True))
                continue
            try:
                move = self.seen.parse(line)
            except InputError as error:
                complain(error)
                continue
            if not self.tutor or self._is_kept(move):
                self.undone.clear()
                self.guides[self.viewer].note(self.seen, move)
                return move

    def _is_kept(self, move: int) -> bool:
        seen = self.seen
        judged = judge_move(seen, move, self.budget, derive(self.seed, "tutor", len(self.record.moves)))
        graded, why_not = judged.grade, judged.why_not
        if graded.mark is None:
            return True
        better = seen.io.wording.advise(seen.state, graded.best, seen.labels)
        output.show(
            layout.wrap(
                f"Tutor: that loses about {graded.loss * 100:.0f} points of your chance to win ({why_not}). "
                f"Better: {better}."
            )
        )
        return self.console.read("Take it back? [Y/n] ", owner=PUBLIC).lower() in ("n", "no")
