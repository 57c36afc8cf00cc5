"""The clone's own virtual environments, made on first use."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"


def python_of(venv: Path) -> Path:
    """An environment's interpreter."""
    return venv / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


PYTHON = python_of(VENV)


def is_root() -> bool:
    """Whether this is the superuser, on a system that has one."""
    return hasattr(os, "geteuid") and os.geteuid() == 0


def fingerprint(file: Path) -> str:
    """Changes when the file does, or when the clone is moved."""
    return hashlib.sha256(os.fsencode(file) + file.read_bytes()).hexdigest()


def is_stamped(stamp: Path, source: Path) -> bool:
    """Whether `stamp` records an install from `source` as it is now."""
    return stamp.exists() and stamp.read_text() == fingerprint(source)


def install(*extras: str, venv: Path = VENV) -> Path:
    """Install the project with these extras, unless that is done, and give its Python."""
    if sys.version_info < (3, 11):  # noqa: UP036 - any Python may start this script
        sys.exit(f"This needs Python 3.11 or later, and {sys.executable} is older.")
    project, python = ROOT / "pyproject.toml", python_of(venv)
    stamps = [venv / f"installed-{extra}" for extra in extras]
    if python.exists() and all(is_stamped(stamp, project) for stamp in stamps):
        return python
    print(f"Installing into {venv}. The first time takes a minute or two.", flush=True)
    if not _has_pip(python) and subprocess.call([sys.executable, "-m", "venv", "--clear", venv]):
        sys.exit("Could not make a virtual environment. On Debian or Ubuntu, install python3-venv.")
    requirement = f".[{','.join(extras)}]"
    if subprocess.call([python, "-m", "pip", "install", "--quiet", "-e", requirement], cwd=ROOT):
        sys.exit("pip could not install the project. Its reason is above.")
    for stamp in stamps:
        stamp.write_text(fingerprint(project))
    return python


def _has_pip(python: Path) -> bool:
    probe = [str(python), "-m", "pip", "--version"]
    return python.exists() and subprocess.run(probe, capture_output=True).returncode == 0
