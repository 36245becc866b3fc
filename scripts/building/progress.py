"""How far a build has come. Installers hide what a build prints, so it writes this to a file that its caller names."""

import json
import os
from dataclasses import asdict, dataclass
from pathlib import Path

VARIABLE = "PIZZACLI_BUILD_PROGRESS"


@dataclass(frozen=True)
class Progress:
    text: str
    end: float | None = None  # when the compiler should finish, as `time.time` counts
    has_failed: bool = False


def report(progress: Progress) -> None:
    print(progress.text, flush=True)
    if path := os.environ.get(VARIABLE):
        with Path(path).open("a", encoding="utf-8") as file:
            file.write(json.dumps(asdict(progress)) + "\n")


def latest(path: Path) -> Progress | None:
    whole_lines = path.read_text(encoding="utf-8").split("\n")[:-1]
    return Progress(**json.loads(whole_lines[-1])) if whole_lines else None
