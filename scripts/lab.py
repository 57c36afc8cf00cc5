"""Install the project, and open the course. Any arguments go to `cruel-widget lab`."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from scripts.environment import PYTHON, ROOT, install


def main() -> None:
    install("lab")
    # Only now is it known that this Python is new enough to read the package.
    from cruel_widget.cli.lab import DEFAULT_FOLDER, hand_over

    arguments = sys.argv[1:]
    if not arguments or arguments[0].startswith("-"):
        arguments.insert(0, str(ROOT / DEFAULT_FOLDER))
    hand_over([str(PYTHON), "-m", "cruel_widget", "lab", *arguments])


if __name__ == "__main__":
    main()
