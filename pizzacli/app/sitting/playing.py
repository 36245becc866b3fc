"""A game in turns between people and bots."""

from pizzacli.ai.arena.players import Player
from pizzacli.ai.search.budget import Budget
from pizzacli.app import guide
from pizzacli.app.advice import Advice
from pizzacli.app.guide import Coach, Guide
from pizzacli.app.luck import next_outcome
from pizzacli.app.review import judge_move
from pizzacli.app.rolls import RollAdvice
from pizzacli.app.sitting import notices
from pizzacli.app.sitting.front import GAP, QUITTING, Clock, Event, Front, Notice, Option, Question, Remark, View
from pizzacli.app.sitting.sitting import Command, Sitting
from pizzacli.errors import InputError
from pizzacli.games.seeds import derive, stream
from pizzacli.games.state import CHANCE, PUBLIC, Line, only_move
from pizzacli.io.files.saving import Saver
from pizzacli.io.game import teaching_for
from pizzacli.io.position import Position
from pizzacli.io.record import Record
from pizzacli.io.text import grammar, layout

# Seconds for which the table stays in view before a move that no person chose.
MOVE_PAUSE, CHANCE_PAUSE, COUNT_PAUSE = 0.9, 0.4, 5.0


class Playing(Sitting):
    can_repeat = True

    def __init__(
        self,
        front: Front,
        record: Record,
        saver: Saver,
        budget: Budget,
        seed: int,
        bots: dict[int, Player],
        tutor: bool,
    ) -> None:
        super().__init__(front, record, saver, budget, seed)
        self.bots = bots
        self.tutor = tutor
        self.is_introduced = bool(record.moves)  # whether the screen goes without the primer
        self.people = [seat for seat in range(record.now.state.players) if seat not in bots]
        self.listener = self.people[0] if len(self.people) == 1 else PUBLIC  # who the moves are told to
        self.at_the_screen = self.listener
        self.guides = {seat: Guide() for seat in self.people}
        self.coaches: dict[int, Coach] = {}
        self._hints: tuple[Position, list[str], Advice | RollAdvice] | None = None  # with the steps still to come
        self.commands["hint"] = Command(
            self.hint, "helps a step further each time; 'hint all' ranks your best moves at once"
        )
        self.commands["history"] = Command(self._history, "tells the whole game so far")
        if front.is_screen and teaching_for(record.now.state.game).lessons:
            self.commands["guide"] = Command(self._guide, "explains your next turns, or stops doing so")

    @property
    def viewer(self) -> int:
        return self.at_the_screen

    def is_entry(self, place: int) -> bool:
        state = self.record.positions[place].state
        return state.actor() in self.people and only_move(state) is None

    def event(self, place: int) -> Event:
        position = self.record.positions[place]
        told = position.narrate(self.record.moves[place], self.listener)
        is_chosen = self.is_entry(place)
        if self.front.is_screen and told and position.state.actor() == self.listener != PUBLIC and not is_chosen:
            told[0] = f"{told[0].rstrip('.')} (no choice)."
        return Event(told, is_chosen)

    def welcome(self) -> None:
        if self.people:
            teaching = teaching_for(self.now.state.game)
            self.front.write("\n".join([layout.bold(self.now.io.title), *teaching.primer(self.now.state)]))
            if not self.record.moves:
                self.front.retell([Event([teaching.blurb])])
            self.introduce()
        super().welcome()

    def introduce(self) -> None:
        options = [Option("Play", "p"), *[Option("Guide me through the first turns", "g")] * ("guide" in self.commands)]
        question = Question("", options=options, notice=notices.opening(self.now))
        if not self.is_introduced and self.front.read(question) == "g":
            self.coaches = {seat: Coach() for seat in self.people}

    def _guide(self, rest: str) -> None:
        self.coaches = {} if self.coaches else {seat: Coach() for seat in self.people}
        self._coach()

    def _coach(self) -> None:
        coach = self.coaches.get(self.viewer)
        self.front.note(*coach.remarks(self.seen, self.seed) if coach else ())

    def hint(self, rest: str) -> None:
        if self._hints is None or self._hints[0] is not self.now:
            advice = self.advise()
            self._hints = (self.now, guide.hint_steps(advice) if isinstance(advice, Advice) else [], advice)
        _, steps, advice = self._hints
        if steps and not rest:
            step = steps.pop(0)
            self.front.write(f"{step} {layout.dim('(hint again for more)')}")
            self.front.note(Remark(step, "strong"), Remark("Ask again for more.", "faint"))
        else:
            self._hints = None
            self.rank(advice)

    def _history(self, rest: str) -> None:
        lines = (layout.wrap(line, "  ") for line in guide.told(self.record, self.viewer))
        self.front.page("The game so far", "\n".join(lines) or "Nothing has happened yet.")

    def past(self) -> Line:
        return [
            (position.state, move) for position, move in zip(self.record.positions, self.record.moves, strict=False)
        ]

    def step(self) -> None:
        state = self.now.state
        seat = state.actor()
        if seat == CHANCE:
            self.commit(next_outcome(self.record, self.seed), CHANCE_PAUSE)
            return
        if self._is_shared() and self.at_the_screen not in (seat, PUBLIC):
            self.front.linger(MOVE_PAUSE)
            self.at_the_screen = PUBLIC
            self.front.conceal()
            self.front.show(self.view())
        if (forced := only_move(state)) is not None:
            self.commit(forced, MOVE_PAUSE)
        elif seat in self.bots:
            self.front.busy(f"{self.now.labels[seat]} is playing")
            self.bots[seat].recall(self.past())
            rng = stream(self.seed, "bot", len(self.record.moves))
            self.commit(self.bots[seat].choose(state.view(seat), rng), MOVE_PAUSE)
        else:
            self._hand_over(seat)
            self.commit(self.read_move())

    def _is_shared(self) -> bool:
        """Whether people at one keyboard have secrets from each other."""
        return len(self.people) > 1 and self.now.io.has_secrets(self.now.state)

    def _hand_over(self, seat: int) -> None:
        if self._is_shared() and self.front.is_terminal and self.at_the_screen != seat:
            name = self.now.labels[seat]
            self.front.write(layout.bold(layout.wrap(f"Hand over to {name}.")))
            notice = Notice(f"Hand over to {name}", [Remark("Everybody else, look away.")])
            prompt = "Press Enter when only they can see. "
            if self.front.read(Question(prompt, options=[Option("Show my cards")], notice=notice)).lower() in QUITTING:
                raise EOFError
        self.at_the_screen = seat

    def show_move(self) -> None:
        """At the end of a round, the cards that count are laid out first."""
        before, now = self.record.positions[-2:]
        count = teaching_for(now.state.game).count
        if count and self.front.is_screen and (now.state.over or now.state.round != before.state.round):
            line = [step for step in self.past() if step[0].round == before.state.round]
            scene, summary = count(line, now.state, now.labels)
            self.front.show(View(before, PUBLIC, scene))
            if self.people:
                self.front.wait(grammar.sentence(summary), "Go on" if now.state.over else "Next round")
            else:
                self.front.busy(summary)
                self.front.linger(COUNT_PAUSE)
            if now.state.over:
                return
        super().show_move()

    def read_move(self, clock: Clock | None = None) -> int:
        """Asks until a legal move is made, and the tutor is content or overruled."""
        front, seen, own_guide = self.front, self.seen, self.guides[self.viewer]
        name, task = seen.labels[self.viewer], teaching_for(seen.state.game).task(seen.state)
        task = f"{name}: {task}." if len(self.people) > 1 else f"{task}."
        example = own_guide.first_example(seen) if front.is_screen and not (clock or self.coaches) else ""
        front.show(self.view())
        if not front.is_screen:
            front.write("\n".join([f"\n{seen.draw()}\n", *filter(None, [own_guide.prompt(seen)])]))
        elif self.coaches:
            self._coach()
        while True:
            line = self.entry(Question(f"{name}> ", task, is_move=True, example=example, clock=clock))
            if not line:
                if front.is_screen:
                    front.say("Pick something that is marked, or type a move. F2 gives a hint.", "faint")
                else:
                    front.write(own_guide.prompt(seen, insist=True))
                continue
            try:
                move = seen.parse_typed(line, may_solve=not front.is_screen)
            except InputError as error:
                front.refuse(error)
                continue
            if not self.tutor or self._is_kept(move):
                self.undone.clear()
                own_guide.note(seen, move)
                front.note()
                return move

    def _is_kept(self, move: int) -> bool:
        seen = self.seen
        self.front.busy("The tutor is looking")
        judged = judge_move(seen, move, self.budget, derive(self.seed, "tutor", len(self.record.moves)))
        graded = judged.grade
        if graded.mark is None or not judged.is_explained:
            return True
        loss = f"loses about {graded.loss * 100:.0f} points of your chance to win ({judged.why_not})."
        better = f"Better: {seen.io.wording.advise(seen.state, graded.best, seen.labels)}."
        self.front.write(layout.wrap(f"Tutor: that {loss} {better}"))
        self.front.note(Remark("Tutor", "strong"), Remark(f'"{seen.spoken(move)}" {loss}'), GAP, Remark(better, "good"))
        return not self.front.confirm("Take it back?", "Yes, take it back", "No, keep it", default=True)
