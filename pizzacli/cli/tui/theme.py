"""The colours of every screen: a dark oven, with cheese, tomato and basil."""

from textual.theme import Theme

CHEESE = "#f6c453"  # what is asked, and what can be picked
TOMATO = "#ff7a66"  # refusals and mistakes
BASIL = "#8fd18a"  # what is good, or picked
CRUST = "#c98a4b"  # frames and titles
FLOUR = "#f3ead9"  # text
ASH = "#a39686"  # text that matters less
OVEN = "#1c1714"  # the background
STONE = "#2a231e"  # panels on it

THEME = Theme(
    name="pizza",
    primary=CHEESE,
    secondary=CRUST,
    accent=CHEESE,
    warning=CHEESE,
    error=TOMATO,
    success=BASIL,
    foreground=FLOUR,
    background=OVEN,
    surface=STONE,
    panel="#3a3029",
    dark=True,
    variables={
        "text-muted": ASH,
        "footer-background": STONE,
        "footer-key-foreground": CHEESE,
        "scrollbar": CRUST,
        "scrollbar-background": STONE,
    },
)
