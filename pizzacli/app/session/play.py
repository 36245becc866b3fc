"""A game in turns between people and bots.

The dice and piles of a game that is being played.

An outcome depends on the seed, and on how often its own die or pile has been used in this round. So taking a move
back, or going on another day, meets the same luck.
"""

import math
from contextlib import suppress

from pizzacli.ai.arena.bots import Player
from pizzacli.ai.budget import Budget
from pizzacli.app.advice.decision import Decision
from pizzacli.app.review.review_cache import KeptReview
from pizzacli.app.session import session
from pizzacli.app.session import tutor as guide
from pizzacli.app.session.session import HINT_MOVES, Command, Sitting
from pizzacli.app.session.tutor import Coach, Guide
from pizzacli.app.session.ui import GAP, QUITTING, Clock, Event, Front, Notice, Option, Question, Remark, View
from pizzacli.core.seeds import derive, stream
from pizzacli.core.state import CHANCE, PUBLIC, Line, State, only_move
from pizzacli.errors import InputError, InvalidMoveError
from pizzacli.framework.advisor import extras_for
from pizzacli.framework.record import Record
from pizzacli.io.files.outputs import Saver
from pizzacli.io.interfaces import teaching_for
from pizzacli.io.text import grammar, layout
from pizzacli.io.text.safe import safe


def next_outcome(record: Record, seed: int) -> int:
    """Each outcome draws a waiting time, shorter the likelier it is, and the first one comes.

    That gives the true odds. Unlike a place in the list of outcomes, it stays the same when another card has gone.
    """
    state = record.now.state
    source, uses = state.luck_source(), 0
    for position in reversed(record.positions[:-1]):
        if position.state.round != state.round:
            break
        uses += position.state.actor() == CHANCE and position.state.luck_source() == source

    def wait(outcome: int) -> float:
        draw = stream(seed, "luck", state.round, source, uses, outcome).random()
        return -math.log1p(-draw) / state.weight(outcome)

    return min(state.moves(), key=wait)


# Seconds for which the table stays in view before a move that no person chose.
MOVE_PAUSE, CHANCE_PAUSE, COUNT_PAUSE = 0.9, 0.4, 5.0
_PRAISE = ("Right!", "Well done!", "Good sum!", "That is right!")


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
        self._decision: Decision | None = None  # the latest that help was given on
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
        return self._is_asked(self.record.positions[place].state)

    def _is_asked(self, state: State) -> bool:
        """A person looks for a sum themselves, even where there is only one, or none."""
        is_open = only_move(state) is None or teaching_for(state.game).is_sum_due(state)
        return state.actor() in self.people and is_open

    def view(self) -> View:
        return View(self.seen, self.viewer, rules=guide.childrens_rules(self.seen) if self.record.for_children else "")

    def example(self) -> str:
        return guide.example(self.seen)[0]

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
        question = Question("", options=options, notice=session.opening(self.now))
        if not self.is_introduced and self.front.read(question) == "g":
            self.coaches = {seat: Coach() for seat in self.people}

    def _guide(self, rest: str) -> None:
        self.coaches = {} if self.coaches else {seat: Coach() for seat in self.people}
        self._coach()

    def _coach(self) -> None:
        coach = self.coaches.get(self.viewer)
        self.front.note(*coach.remarks(self.seen, self._suggested_line) if coach else ())

    def _current_decision(self) -> Decision:
        seen, seed = self.seen, derive(self.seed, "hint", len(self.record.moves))
        known = self._decision
        if known is None or known.seed != seed or known.seen.to_json() != seen.to_json():
            known = self._decision = Decision(seen, self.budget, seed, self.record.for_children)
        return known

    def _suggested_line(self) -> Line:
        self.front.busy("Thinking")
        return self._current_decision().line

    def hint(self, rest: str) -> None:
        """A child's last hint is a move, without the ranking."""
        is_child, teaching = self.record.for_children, teaching_for(self.now.state.game)
        line, decision = self._suggested_line(), self._current_decision()
        advice, (state, move), steps = decision.advice, line[0], teaching.hints(line)
        self._listed = (self.now, [verdict.move for verdict in advice.offered(HINT_MOVES)])
        if decision.hints_given < len(steps) and not rest:
            step = steps[decision.hints_given]
            decision.hints_given += 1
            self.front.write(f"{step} {layout.dim('(hint again for more)')}")
            return self.front.note(Remark(step, "strong"), Remark("Ask again for more.", "faint"))
        decision.hints_given, is_best = 0, move == advice.analysis.verdicts[0].move
        if rest or (is_best and not is_child):
            return self.rank(advice)
        words = f"Try this: {self.seen.io.wording.advise(state, move, self.seen.labels)}."
        if teaching.is_sum_due(state) and not any(teaching.is_sum(state, each) for each in state.moves()):
            words = f"There is no way this time. {words}"
        words += " It is easy, and about as good as the best." * (not is_child)
        self.front.write(layout.wrap(words))
        if is_child:
            return self.front.note(Remark(words, "good"))
        return self.rank(advice, Remark(words, "good"), GAP)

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
        if not self._is_asked(state) and (forced := only_move(state)) is not None:
            self.commit(forced, MOVE_PAUSE)
        elif seat in self.bots:
            self.front.busy(f"{self.now.labels[seat]} is playing")
            self.bots[seat].recall(self.past())
            rng = stream(self.seed, "bot", len(self.record.moves))
            self.commit(self.bots[seat].choose(state.view(seat), rng), MOVE_PAUSE)
        else:
            self._hand_over(seat)
            self._decision = None
            self.commit(self.read_move())
            self._keep_judgement()

    def _keep_judgement(self) -> None:
        """Stores what a hint, the guide or the tutor made of the move just played, so that the review agrees."""
        decision = self._decision
        if decision and self.saver.has_file and (judged := decision.judgement_so_far(self.record.moves[-1])):
            budget = Budget(self.budget.sims, self.budget.time_limit)
            with suppress(InputError):  # the review then searches this decision itself
                KeptReview(self.record).add({len(self.record.moves) - 1: judged}, budget, decision.seed, None)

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
            line = self.entry(Question(f"{name}> ", task, is_move=True, is_unaided=True, example=example, clock=clock))
            if not line:
                if front.is_screen:
                    front.say("Pick something that is marked, or type a move. F2 gives a hint.", "faint")
                else:
                    front.write(own_guide.prompt(seen, insist=True))
                continue
            try:
                move = seen.parse_typed(line)
            except InputError as error:
                self.note_sum(line, is_right=False)
                front.refuse(error)
                if isinstance(error, InvalidMoveError):
                    front.write(own_guide.prompt(seen, insist=True))
                continue
            self.note_sum(line, is_right=True)
            if not self.tutor or self._is_kept(move, line):
                self._praise(move)
                self.undone.clear()
                own_guide.note(seen, move)
                front.note()
                return move

    def _praise(self, move: int) -> None:
        state = self.seen.state
        teaching = teaching_for(state.game)
        if self.record.for_children and teaching.is_sum(state, move):
            self.front.say(_PRAISE[derive(self.seed, "praise", len(self.record.moves)) % len(_PRAISE)], "good")
        elif self.record.for_children and teaching.is_sum_due(state) and only_move(state) is not None:
            self.front.say("Right: there was no way.", "good")

    def _is_kept(self, move: int, typed: str) -> bool:
        """The tutor leaves a better sum to be found, and counts no points against a child."""
        seen, teaching = self.seen, teaching_for(self.now.state.game)
        if only_move(seen.state) is not None:
            return True
        self.front.busy("The tutor is looking")
        judged = self._current_decision().judge(move)
        graded, is_praised = judged.grade, self.record.for_children and teaching.is_sum(seen.state, move)
        if graded.mark is None or not judged.is_explained or (is_praised and graded.mark != "blunder"):
            return True
        verdict = f"loses about {graded.loss * 100:.0f} points of your chance to win ({judged.why_not})."
        if self.record.for_children:
            verdict = "is a right sum, well done!" if is_praised else "is allowed."
        better = f"Better: {seen.io.wording.advise(seen.state, graded.best, seen.labels)}."
        if teaching.is_sum(seen.state, graded.best):
            better = "There is a stronger move. Can you find it? A hint will help."
        self.front.write(layout.wrap(f"Tutor: that {verdict} {better}"))
        # One set of cards is one move, whichever calculation was typed with it.
        quoted = safe(typed) if extras_for(seen.state.game).operators_in(typed) else seen.spoken(move)
        self.front.note(Remark("Tutor", "strong"), Remark(f'"{quoted}" {verdict}'), GAP, Remark(better, "good"))
        return not self.front.confirm("Take it back?", "Yes, take it back", "No, keep it", default=not is_praised)
