"""The colours of every screen: a dark oven, with cheese, tomato and basil.

The browns are grey enough to become distinct greys on a terminal with 256 colours, instead of olive or black.
"""

from textual.theme import Theme

CHEESE = "#f6c453"  # what is asked, and what can be picked
TOMATO = "#ff7a66"  # refusals and mistakes
BASIL = "#8fd18a"  # what is good, or picked
CRUST = "#cf8a2e"  # frames and titles
FLOUR = "#f5eed9"  # text
ASH = "#b0a698"  # text that matters less
OVEN = "#1b1815"  # the background
STONE = "#28231f"  # panels on it
TRAY = "#2e2925"  # the prompt and notes; any lighter, and red text vanishes on it in 16 colours
SHADE = "#5a524b"  # lines and dots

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
    panel=TRAY,
    dark=True,
    variables={
        "text-muted": ASH,
        "text-disabled": ASH,
        "footer-background": STONE,
        "footer-key-foreground": CHEESE,
        "scrollbar": CRUST,
        "scrollbar-background": STONE,
    },
)
