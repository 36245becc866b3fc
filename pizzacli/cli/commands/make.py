"""`pizzacli make` and `pizzacli check`."""

import click

from pizzacli.app import make
from pizzacli.app.positions import JSON_LIMIT, TABLE_LIMIT
from pizzacli.cli import options, output


@click.command("make")
@options.hand
@click.option(
    "--pizza", "pizzas", multiple=True, metavar="TOPPINGS", help="A pizza, like 2,3. Repeat it to share the hand."
)
@options.target
@click.option("--use-all", is_flag=True, help="Every card in the hand must be used.")
@options.way
@options.operators
@options.must_multiply
@click.option(
    "--scoring", default="flat", metavar="KIND", help="For several pizzas: flat, toppings or value.  [default: flat]"
)
@options.plan_time
@options.settings_for("way", "operators", "must_multiply", "scoring")
@options.limit
@options.table_or_json
def make_command(
    hand: str,
    pizzas: tuple[str, ...],
    target: str | None,
    use_all: bool,
    scoring: str,
    seconds: float,
    limit: int | None,
    form: str,
    **recipe: object,
) -> None:
    """Lists the ways to make a pizza or a number from a hand.

    Each set of cards comes with its simplest calculation, fewest cards first. With several pizzas, it shares the
    hand among them for the most points. The exit status is 1 if nothing can be made.

    \b
    Example:
      pizzacli make --hand 1,2,2,7,x --pizza 2,3 --way basso
    """
    question = make.Question.read(hand, pizzas, target, recipe)
    with output.stoppable():
        if len(pizzas) > 1:
            answer = make.share_among_pizzas(question, use_all, scoring, seconds)
        else:
            answer = make.make(
                question, use_all, limit or (JSON_LIMIT if form == "json" else TABLE_LIMIT), seconds, form == "table"
            )
    output.answer(answer.yes, answer.data, answer.words, form)


@click.command("check", context_settings={"ignore_unknown_options": True})  # A calculation may start with a minus.
@click.argument("calculation")
@options.hand
@click.option("--pizza", "pizzas", multiple=True, metavar="TOPPINGS", help="The pizza, like 2,3.")
@options.target
@options.way
@options.operators
@options.must_multiply
@options.settings_for("way", "operators", "must_multiply")
@options.table_or_json
def check_command(
    calculation: str, hand: str, pizzas: tuple[str, ...], target: str | None, form: str, **recipe: object
) -> None:
    """Says whether a calculation makes a pizza, and if not, why.

    Write a fantasy card as its value in square brackets, like [5]. The exit status is 1 if it is not good.

    \b
    Example:
      pizzacli check "10:2" --hand 2,7,10 --pizza 2,3
    """
    answer = make.check(calculation, make.Question.read(hand, pizzas, target, recipe))
    output.answer(answer.yes, answer.data, answer.words, form)
