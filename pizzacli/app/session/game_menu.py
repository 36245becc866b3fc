"""The menu's questions about a new game: who plays it, against whom, and how."""

from collections.abc import Callable
from dataclasses import replace

from pizzacli.app.arena.levels import CHARACTERS, LEVEL_NAMES
from pizzacli.app.history.rating import nearest_level
from pizzacli.app.history.saved import YOU
from pizzacli.app.session import seating
from pizzacli.app.session.people import People
from pizzacli.app.session.setup import PlayConfig
from pizzacli.app.session.ui import UI, BackError, Option
from pizzacli.errors import plural
from pizzacli.io.text.safe import safe

_CHILDREN = "children"
_WHICH_RIVAL = "Who shall be your rival?"
_LEVELS = [
    Option("For children", _CHILDREN, f"A short game with simpler rules, against {CHARACTERS[0].name}."),
    *(
        Option(f"{each.face} {each.name:4}  level {number}", bot, each.line)
        for number, (bot, each) in enumerate(zip(LEVEL_NAMES, CHARACTERS, strict=True), 1)
    ),
]
_RULES = [
    Option("For children", _CHILDREN, "A short game with simpler rules."),
    Option("The usual rules", seating.DEFAULT_BOT),
]
_PACES = [
    Option("In turns", "turns", "There is no clock, so take your time."),
    Option("As a race", "race", "The stopwatch runs, and the quickest sum wins the pizza."),
]


class GameMenu:
    """Each question takes the settings so far. It returns them with its answer, or unchanged if it asks nothing."""

    def __init__(self, ui: UI, people: People) -> None:
        self._ui, self._people = ui, people

    def ask(self, config: PlayConfig) -> PlayConfig:
        """Asks for the settings that the flags left open. Raises BackError if the user goes back from the first."""
        steps = self._steps()
        step, asked = 0, list[tuple[int, PlayConfig]]()
        while step < len(steps):
            try:
                answered = steps[step](config)
            except BackError:
                if not asked:
                    raise
                step, config = asked.pop()
                continue
            if answered is not config:
                asked.append((step, config))
            step, config = step + 1, answered
        return self._with_player(config)

    def _steps(self) -> list[Callable[[PlayConfig], PlayConfig]]:
        """Returns the questions. Plain lines have only the level, and a pipe has none, as scripts expect."""
        if self._ui.is_full_screen:
            return [self._ask_humans, self._ask_names, self._ask_bot_count, self._ask_level, self._ask_pace]
        return [self._ask_level] if self._ui.is_terminal else []

    def _with_player(self, config: PlayConfig) -> PlayConfig:
        """Gives the remembered name to a person who plays alone."""
        player = self._people.player
        return replace(config, names=[player]) if player and config.human_count == 1 and not config.names else config

    def _ask_humans(self, config: PlayConfig) -> PlayConfig:
        if config.humans is not None or config.names:
            return config
        most = config.players or seating.named_game(config.game).players[-1] - len(config.bots)
        alone = f"Just me, {safe(self._people.player)}" if self._people.player else "Just me"
        options = [Option(alone, "1"), *(Option(f"{count} of us", str(count)) for count in range(2, most + 1))]
        return replace(config, humans=int(self._ui.choose("Who is playing at this keyboard?", options)))

    def _ask_names(self, config: PlayConfig) -> PlayConfig:
        if config.human_count < 2 or config.names:
            return config
        return replace(config, names=self._people.ask_group(config.human_count))

    def _ask_bot_count(self, config: PlayConfig) -> PlayConfig:
        if config.players or config.bots:
            return config
        game = seating.named_game(config.game)
        sizes = [size for size in seating.table_sizes(game, config.options) if size >= config.human_count]
        if len(sizes) < 2:
            return config
        options = [
            Option(plural(size - config.human_count, "bot") if size > config.human_count else "None", str(size))
            for size in sizes
        ]
        usual = max(config.human_count, game.usual_players)
        default = sizes.index(usual) if usual in sizes else 0
        return replace(config, players=int(self._ui.choose("How many bots join in?", options, default)))

    def _ask_level(self, config: PlayConfig) -> PlayConfig:
        if config.bots or config.for_children:
            return config
        has_bots = (config.players or seating.named_game(config.game).usual_players) > config.human_count
        level = self._ask_rival(config) if has_bots else self._ui.choose("Which rules?", _RULES, 1)
        if level == _CHILDREN:
            return replace(config, for_children=True)
        return replace(config, bots=[level] if has_bots else [])

    def _ask_rival(self, config: PlayConfig) -> str:
        """Asks for a level. If the people have a rating, the level nearest to it comes first."""
        people = self._with_player(config).names or ([YOU] if config.human_count == 1 else [])
        self._ui.show_busy("Looking through your games")
        level = nearest_level(people, seating.named_game(config.game).name)
        if level is None:
            question = f"{_WHICH_RIVAL} A newcomer might begin with {CHARACTERS[seating.UNRATED_LEVEL - 1].name}."
            return self._ui.choose(question, _LEVELS, seating.UNRATED_LEVEL)
        name, face, _ = CHARACTERS[level - 1]
        auto = Option(f"{face} {name:4}  your level", seating.AUTO, f"Level {level} is nearest to your rating.")
        return self._ui.choose(_WHICH_RIVAL, [auto, *_LEVELS])

    def _ask_pace(self, config: PlayConfig) -> PlayConfig:
        can_race = seating.named_game(config.game).real_time_pass is not None and config.human_count > 0
        if not can_race or config.race is not None or config.tutor:
            return config
        pace = self._ui.choose("How shall we play?", _PACES, 0 if config.for_children else 1)
        return replace(config, race=pace == "race")
