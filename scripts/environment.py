"""The clone's own virtual environment, made on first use."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def is_root() -> bool:
    """Whether this is the superuser, on a system that has one."""
    return hasattr(os, "geteuid") and os.geteuid() == 0


def fingerprint(file: Path) -> str:
    """Changes when the file does, or when the clone is moved."""
    return hashlib.sha256(os.fsencode(file) + file.read_bytes()).hexdigest()


def is_stamped(stamp: Path, source: Path) -> bool:
    """Whether `stamp` records an install from `source` as it is now."""
    return stamp.exists() and stamp.read_text() == fingerprint(source)


def install(*extras: str) -> None:
    """Install the project with these extras. Once that is done, it needs no network."""
    if sys.version_info < (3, 11):  # noqa: UP036 - any Python may start this script
        sys.exit(f"This needs Python 3.11 or later, and {sys.executable} is older.")
    project = ROOT / "pyproject.toml"
    stamps = [VENV / f"installed-{extra}" for extra in extras]
    if PYTHON.exists() and all(is_stamped(stamp, project) for stamp in stamps):
        return
    print(f"Installing into {VENV}. The first time takes a minute or two.", flush=True)
    if not _has_pip() and subprocess.call([sys.executable, "-m", "venv", "--clear", VENV]):
        sys.exit("Could not make a virtual environment. On Debian or Ubuntu, install python3-venv.")
    requirement = f".[{','.join(extras)}]"
    if subprocess.call([PYTHON, "-m", "pip", "install", "--quiet", "-e", requirement], cwd=ROOT):
        sys.exit("pip could not install the project. Its reason is above.")
    for stamp in stamps:
        stamp.write_text(fingerprint(project))


def _has_pip() -> bool:
    probe = [str(PYTHON), "-m", "pip", "--version"]
    return PYTHON.exists() and subprocess.run(probe, capture_output=True).returncode == 0
