"""Install what the checks need, then run them all. Any arguments go to pytest.

--quick leaves out the tests that need a browser or run a notebook.
"""

import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from scripts.environment import PYTHON, ROOT, fingerprint, install, is_stamped
from scripts.programs import ensure_browser, ensure_npm, install_system_browsers


def install_front_end_tools(npm: str) -> None:
    lock, stamp = ROOT / "package-lock.json", ROOT / "node_modules" / "installed"
    if not is_stamped(stamp, lock):
        if subprocess.call([npm, "ci", "--ignore-scripts"], cwd=ROOT):
            sys.exit("npm could not install the front end's tools. Its reason is above.")
        stamp.write_text(fingerprint(lock))


def install_everything(needs_browser: bool) -> str:
    """Gives the path of npm."""
    # pip takes a minute on one core, so the rest is installed beside it.
    with ThreadPoolExecutor() as beside:
        pip = beside.submit(install, "lab", "dev")
        npm = ensure_npm()
        install_front_end_tools(npm)
        if needs_browser:
            install_system_browsers()
        pip.result()
    if needs_browser:
        ensure_browser()
    return npm


def run_quietly(command: list[str]) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command, cwd=ROOT, capture_output=True, encoding="utf-8", errors="replace"
    )


def main() -> None:
    started = time.monotonic()
    # The tests start Python hundreds of times, and each would compile the package again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    is_quick = "--quick" in sys.argv
    npm = install_everything(needs_browser=not is_quick)
    # Browser tests partly wait, so they get more workers than two cores have.
    workers = 2 if is_quick else 3
    processes = [f"-n{workers}", "--dist=loadfile", "--no-loadscope-reorder"]
    python = [str(PYTHON), "-m"]
    checks = {
        "ruff": [*python, "ruff", "check"],
        "Python format": [*python, "ruff", "format", "--check"],
        "mypy": [*python, "mypy"],
        "Biome": [npm, "run", "--silent", "lint"],
        "TypeScript": [npm, "run", "--silent", "check:types"],
        "bundle is current": [npm, "run", "--silent", "check:bundle"],
    }
    with ThreadPoolExecutor() as beside:
        ran = dict(zip(checks, beside.map(run_quietly, checks.values()), strict=True))
    for name, done in ran.items():
        print(f"\n--- {name}\n{done.stdout}{done.stderr}", end="")
    failed = [name for name, done in ran.items() if done.returncode]
    print("\n--- pytest", flush=True)
    if subprocess.call([*python, "pytest", *processes, *sys.argv[1:]], cwd=ROOT):
        failed.append("pytest")
    if failed:
        sys.exit(f"\nFailed: {', '.join(failed)}")
    print(f"\nEvery check is green, after {time.monotonic() - started:.0f} s.")


if __name__ == "__main__":
    main()
