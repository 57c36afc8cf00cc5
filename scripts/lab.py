"""Open the first lesson in JupyterLab. Any arguments go to JupyterLab."""

import os
import signal
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from scripts.environment import PYTHON, ROOT, install, is_root


def lab_command(arguments: list[str]) -> list[str]:
    """JupyterLab's command line. A default gives way if the user names the same setting."""
    defaults = {
        ("--ServerApp.ip", "--ip"): "127.0.0.1",
        ("--ServerApp.root_dir", "--notebook-dir"): str(ROOT),
        # As a URL, so that the address printed under --no-browser opens the lesson too.
        ("--LabApp.default_url", "--ServerApp.default_url"): "/lab/tree/notebooks/01-play.ipynb",
    }
    if is_root():
        defaults["--ServerApp.allow_root", "--allow-root"] = "True"
    given = {argument.partition("=")[0] for argument in arguments}
    kept = [f"{names[0]}={value}" for names, value in defaults.items() if given.isdisjoint(names)]
    return [str(PYTHON), "-m", "jupyterlab", *kept, *arguments]


def main() -> None:
    install("lab")
    # The notebook must get this environment's kernel, even if the user has another "python3".
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    command = lab_command(sys.argv[1:])
    if os.name == "posix":
        os.execv(command[0], command)
    # Windows cannot replace a process. Ctrl+C reaches JupyterLab, which is waited for.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main()
