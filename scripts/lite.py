"""Build the course as a static JupyterLite site, in which Python runs in the student's browser."""

import json
import shutil
import subprocess
import sys
import tempfile
from argparse import ArgumentParser
from pathlib import Path
from urllib.parse import quote

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from scripts.environment import ROOT, install
from scripts.programs import ensure_npm

# Apart from .venv, as the site takes in every JupyterLab extension that is installed beside it.
_VENV = ROOT / ".venv-lite"
_MARK = "built-by-cruel-widget"
_FRONT_PAGE = """<!doctype html>
<title>Cruel</title>
<meta http-equiv="refresh" content="0; url={link}">
<a href="{link}">Open the course</a>
"""
_SETTINGS = {"appName": "Cruel", "exposeAppInBrowser": True}
# Otherwise JupyterLite leaves out a notebook called Untitled, a folder called lib, and more.
_BUILD_SETTINGS: dict[str, object] = {"LiteBuildConfig": {"ignore_contents": []}}
_KERNEL = {
    "kernelspec": {"name": "python", "display_name": "Python (Pyodide)", "language": "python"},
    "language_info": {"name": "python"},
}
_HIDDEN = (".", "__pycache__")


def course_files(notebooks: Path, site: Path) -> list[Path]:
    """The files for the site, by their names within `notebooks`. The first is opened first."""
    if notebooks.is_relative_to(site):
        sys.exit(f"The site would replace {notebooks}: name another folder for it.")
    paths = (path for path in notebooks.rglob("*") if not path.is_relative_to(site))
    names = (path.relative_to(notebooks) for path in paths if path.is_file())
    shown = [name for name in names if not any(part.startswith(_HIDDEN) for part in name.parts)]
    shown.sort(key=lambda name: (name.suffix != ".ipynb", len(name.parts), str(name).casefold()))
    if not shown or shown[0].suffix != ".ipynb":
        sys.exit(f"{notebooks} is no folder with a notebook in it.")
    if unservable := [name for name in shown if set(str(name)) & set("#?%")]:
        sys.exit(f"JupyterLite cannot open a name with #, ? or % in it: rename {unservable[0]}.")
    return shown


def build_site(site: Path, notebooks: Path = ROOT / "notebooks") -> list[Path]:
    """An earlier site in that folder is replaced, once the new one is whole. Gives its files."""
    if site.exists() and not (site / _MARK).exists() and (site.is_file() or any(site.iterdir())):
        sys.exit(f"{site} holds something else than a site from this command: name another folder.")
    files = course_files(notebooks, site)
    python = install("lite", venv=_VENV)
    npm = ensure_npm()
    with tempfile.TemporaryDirectory() as name:
        source, built = Path(name, "source"), Path(name, "site")
        _run([python, "-m", "scripts.lite_python", npm, source / "static/pyodide"], ROOT)
        for file in files:
            (source / "files" / file).parent.mkdir(parents=True, exist_ok=True)
            (source / "files" / file).write_bytes(_for_the_site(notebooks / file))
        (source / "jupyter_lite_config.json").write_text(json.dumps(_BUILD_SETTINGS))
        (source / "jupyter-lite.json").write_text(json.dumps({"jupyter-config-data": _SETTINGS}))
        options = ["--apps=lab", "--no-sourcemaps", "--no-unused-shared-packages"]
        _run([python, "-m", "jupyterlite_core", "build", *options, f"--output-dir={built}"], source)
        link = f"lab/index.html?path={quote(files[0].as_posix())}"
        (built / "start.html").write_text(_FRONT_PAGE.format(link=link))
        (built / _MARK).touch()
        if site.exists():
            shutil.rmtree(site)
        shutil.copytree(built, site)
    return files


def _for_the_site(file: Path) -> bytes:
    """A notebook that names another kernel, or no language, would ask each student to pick one."""
    if file.suffix != ".ipynb":
        return file.read_bytes()
    try:
        notebook = json.loads(file.read_bytes())
        notebook["metadata"].update(_KERNEL)
    except (ValueError, LookupError, TypeError, AttributeError):
        sys.exit(f"{file} is no notebook: open it in Jupyter, and save it again.")
    return json.dumps(notebook).encode()


def _run(command: list[str | Path], folder: Path) -> None:
    done = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if done.returncode:
        sys.exit(f"{done.stdout.decode(errors='replace')}\nThe site was not built: see above.")


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", default=ROOT / "cruel-site", type=Path)
    own = "a folder of your own notebooks, all of whose files go on the site"
    parser.add_argument(
        "--notebooks", metavar="DIR", default=ROOT / "notebooks", type=Path, help=own
    )
    options = parser.parse_args()
    site, notebooks = (each.expanduser().resolve() for each in (options.folder, options.notebooks))
    print("Building the site.", flush=True)
    files = build_site(site, notebooks)
    print("Anyone with the link can read these files:", *files, sep="\n  ")
    print(
        f"It is in {site}. Put that on any web server, and give out the link to start.html.\n"
        f'To try it: python3 -m http.server --bind 127.0.0.1 --directory "{site}"\n'
        "and open http://127.0.0.1:8000/start.html"
    )


if __name__ == "__main__":
    main()
