"""Build the course as a static JupyterLite site, in which Python runs in the student's browser."""

import json
import shutil
import subprocess
import sys
import tempfile
from argparse import ArgumentParser
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from scripts.environment import ROOT, install
from scripts.programs import ensure_npm

# Apart from .venv, as the site takes in every JupyterLab extension that is installed beside it.
_VENV = ROOT / ".venv-lite"
_MARK = "built-by-cruel-widget"
_FIRST_LESSON = "lab/index.html?path=01-play.ipynb"
_FRONT_PAGE = f"""<!doctype html>
<title>Cruel</title>
<meta http-equiv="refresh" content="0; url={_FIRST_LESSON}">
<a href="{_FIRST_LESSON}">Open the course</a>
"""
_SETTINGS = {"appName": "Cruel", "exposeAppInBrowser": True}


def build_site(site: Path) -> None:
    """An earlier site in that folder is replaced, once the new one is whole."""
    if site.exists() and not (site / _MARK).exists() and (site.is_file() or any(site.iterdir())):
        sys.exit(f"{site} holds something else than a site from this command: name another folder.")
    python = install("lite", venv=_VENV)
    npm = ensure_npm()
    with tempfile.TemporaryDirectory() as name:
        source, built = Path(name, "source"), Path(name, "site")
        _run([python, "-m", "scripts.lite_python", npm, source / "static/pyodide"], ROOT)
        (source / "files").mkdir()
        for lesson in (ROOT / "notebooks").glob("*.ipynb"):
            shutil.copy(lesson, source / "files")
        (source / "jupyter-lite.json").write_text(json.dumps({"jupyter-config-data": _SETTINGS}))
        options = ["--apps=lab", "--no-sourcemaps", "--no-unused-shared-packages"]
        _run([python, "-m", "jupyterlite_core", "build", *options, f"--output-dir={built}"], source)
        (built / "start.html").write_text(_FRONT_PAGE)
        (built / _MARK).touch()
        if site.exists():
            shutil.rmtree(site)
        shutil.copytree(built, site)


def _run(command: list[str | Path], folder: Path) -> None:
    done = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if done.returncode:
        sys.exit(f"{done.stdout.decode(errors='replace')}\nThe site was not built: see above.")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", default=ROOT / "cruel-site", type=Path)
    site = parser.parse_args().folder.expanduser().resolve()
    print("Building the site.", flush=True)
    build_site(site)
    print(
        f"It is in {site}. Put that on any web server, and give out the link to start.html.\n"
        f'To try it: python3 -m http.server --bind 127.0.0.1 --directory "{site}"\n'
        "and open http://127.0.0.1:8000/start.html"
    )


if __name__ == "__main__":
    main()
