"""`cruel-widget lab`: copy the lessons, and open JupyterLab on them."""

import os
import signal
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NoReturn

from cruel_widget.engine.errors import CruelError
from cruel_widget.game.files import write_atomically

DEFAULT_FOLDER = "cruel-lessons"
_LAB_EXTRA = ["jupyterlab", "matplotlib", "networkx", "pandas"]
_START = "cruel/tree"
_PACKAGE = Path(__file__).parent.parent


def lessons() -> list[Path]:
    """The notebooks, in order. A wheel holds them in the package, and a clone beside it."""
    shipped = _PACKAGE / "notebooks"
    return sorted((shipped if shipped.is_dir() else _PACKAGE.parent / "notebooks").glob("*.ipynb"))


def copy_lessons(folder: Path) -> None:
    """Copy the lessons that the folder lacks. One that is there may hold a student's work."""
    if folder.is_file():
        raise CruelError(f"{folder} is a file, not a folder")
    folder.mkdir(parents=True, exist_ok=True)
    missing = [lesson for lesson in lessons() if not os.path.lexists(folder / lesson.name)]
    for lesson in missing:
        write_atomically(folder / lesson.name, lesson.read_text(encoding="utf-8"))
    kept = len(lessons()) - len(missing)
    print(f"Lessons in {folder}: {len(missing)} copied, {kept} left as they are.", flush=True)


def open_lab(folder: Path, arguments: list[str]) -> NoReturn:
    """Become JupyterLab, on a folder that has the lessons."""
    if missing := [name for name in _LAB_EXTRA if find_spec(name) is None]:
        raise CruelError(
            f"the course needs more packages: run pip install {' '.join(missing)}, "
            "or use --copy-only with your own Jupyter"
        )
    copy_lessons(folder)
    # The notebooks must get this environment's kernel, even if the user has another "python3".
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    # labconfig, beside this file, turns off the prompt about news, and clicks beside a running
    # cell, which can empty that cell's figure. It comes last, so the user's own settings win.
    from jupyter_core.paths import jupyter_config_path

    paths = [*jupyter_config_path(), str(Path(__file__).parent)]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(paths)
    hand_over(lab_command(folder, arguments))


def lab_command(folder: Path, arguments: list[str]) -> list[str]:
    """JupyterLab's command line. A default gives way if the user names the same setting."""
    defaults = {
        ("--ServerApp.ip", "--ip"): "127.0.0.1",
        ("--ServerApp.root_dir", "--notebook-dir"): str(folder.resolve()),
        # As a URL, so that the address printed under --no-browser opens the lesson too.
        ("--LabApp.default_url", "--ServerApp.default_url"): f"/{_START}/{lessons()[0].name}",
    }
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        defaults["--ServerApp.allow_root", "--allow-root"] = "True"
    given = {argument.partition("=")[0] for argument in arguments}
    kept = [f"{names[0]}={value}" for names, value in defaults.items() if given.isdisjoint(names)]
    return [sys.executable, "-m", "jupyterlab", *kept, *arguments]


def _load_jupyter_server_extension(server: Any) -> None:
    """Send the start address on to lesson 1. Jupyter finds this in jupyter_server_config.d.

    The simple interface has no file browser open, and "reset" forgets one that was opened in a
    wider window. `default_url` cannot hold that query, as Jupyter would print it with a second "?".
    """
    from jupyter_server.base.handlers import RedirectWithParams

    base, lesson = server.base_url, lessons()[0].name
    page = {"url": f"{base}doc/workspaces/cruel/tree/{lesson}?reset", "permanent": False}
    server.web_app.add_handlers(".*", [(f"{base}{_START}/{lesson}", RedirectWithParams, page)])


def hand_over(command: list[str]) -> NoReturn:
    """Run a program in this one's place."""
    if os.name == "posix":
        os.execv(command[0], command)
    # Windows cannot replace a process. Ctrl+C reaches the program, which is waited for.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))
