"""Whether the engine is compiled, and how long a person is kept waiting where it is not."""

from pizzacli.ai.search.budget import DEFAULT_SECONDS, Budget
from pizzacli.games import bits

IS_COMPILED = not bits.__file__.endswith(".py")
SLOWER = 100  # about so many times, interpreted


def compiled_seconds(seconds: float) -> float:
    """In which the compiled engine does the work that this one does in so many."""
    return seconds if IS_COMPILED else seconds / SLOWER


def default_budget(sims: int, patience: float = DEFAULT_SECONDS) -> Budget:
    """So many simulations, which repeat for a seed. Interpreted, they are cut after `patience` seconds."""
    return Budget(sims, None if IS_COMPILED else patience)
