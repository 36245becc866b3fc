"""`pizzacli check`."""

import click

from pizzacli.app import make
from pizzacli.cli import options, output


@click.command("check", context_settings={"ignore_unknown_options": True})  # a calculation may start with a minus
@click.argument("calculation")
@options.hand
@click.option("--pizza", "pizzas", multiple=True, metavar="TOPPINGS", help="The pizza, like 2,3.")
@options.target
@options.way
@options.operators
@options.must_multiply
@options.as_json
def command(
    calculation: str, hand: str, pizzas: tuple[str, ...], target: str | None, as_json: bool, **recipe: object
) -> None:
    """Says whether a calculation makes a pizza, and if not, why.

    Write a fantasy card as its value in square brackets, like [5]. The exit status is 1 if it is not good.

    \b
    Example:
      pizzacli check "10:2" --hand 2,7,10 --pizza 2,3
    """
    answer = make.check(calculation, make.Question.read(hand, pizzas, target, recipe))
    output.answer(answer.yes, answer.data, answer.words, as_json)
