"""The site's Python: Pyodide, and the wheels that a board needs. It runs in lite.py's environment.

Pyodide loads a package when a cell imports it, if its lock file lists it. So a lesson needs no
`pip install`, and no server but the site's.
"""

import hashlib
import json
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from importlib import import_module
from importlib.metadata import distributions, version
from pathlib import Path
from typing import Any

from scripts.environment import ROOT

_KERNEL = import_module("jupyterlite_pyodide_kernel.constants")
# These files hold the front end, which the site has as an extension.
_FRONT_ENDS = {"jupyterlab-widgets", "widgetsnbextension"}


def fetch_pyodide(npm: str, folder: Path) -> None:
    """The interpreter and the standard library, from Pyodide's own npm package."""
    with tempfile.TemporaryDirectory() as name:
        subprocess.run([npm, "pack", f"pyodide@{_KERNEL.PYODIDE_VERSION}"], cwd=name, check=True)
        with tarfile.open(next(Path(name).glob("*.tgz"))) as archive:
            for member in archive:
                if file := archive.extractfile(member):
                    (folder / Path(member.name).name).write_bytes(file.read())


def fetch_wheels(packages: dict[str, Any], folder: Path) -> None:
    """The project, and what it and the kernel need, in the versions that go with the site."""
    pip = [sys.executable, "-m", "pip"]
    wanted = [f"{name}=={packages[name]['version']}" for name in ("ipython", "jedi", "micropip")]
    wanted += [f"{name}=={version(name)}" for name in ("anywidget", "ipywidgets")]
    target = ["--platform=any", f"--python-version={_KERNEL.PYODIDE_PYTHON_VERSION}"]
    with tempfile.TemporaryDirectory() as name:
        subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", name, ROOT], check=True)
        project = next(Path(name).glob("*.whl"))
        download = [*pip, "download", "--only-binary=:all:", *target, "--dest", name]
        subprocess.run([*download, str(project), *wanted], check=True)
        for wheel in Path(name).glob("*.whl"):
            if _name_of(wheel) not in _FRONT_ENDS:
                shutil.copy(wheel, folder)


def lock_entries(wheels: list[Path]) -> dict[str, dict[str, Any]]:
    """Each wheel as Pyodide's lock file lists it."""
    names = {_name_of(wheel): wheel for wheel in wheels}
    entries = {}
    for name, wheel in names.items():
        [package] = distributions(path=[str(wheel)])
        needed = [each for each in package.requires or [] if not re.search(r"\bextra *==", each)]
        needed = [_normal(re.split(r"[^\w.-]", each)[0]) for each in needed]
        tops = {file.parts[0].removesuffix(".py") for file in package.files or []}
        entries[name] = {
            "name": name,
            "version": package.version,
            "file_name": wheel.name,
            "sha256": hashlib.sha256(wheel.read_bytes()).hexdigest(),
            "imports": sorted(filter(str.isidentifier, tops)),
            "depends": sorted(names.keys() & needed),
            "install_dir": "site",
            "package_type": "package",
        }
    return entries


def _name_of(wheel: Path) -> str:
    return _normal(wheel.name.partition("-")[0])


def _normal(name: str) -> str:
    return re.sub(r"[_.]", "-", name).lower()


def main(npm: str, folder: Path) -> None:
    folder.mkdir(parents=True)
    fetch_pyodide(npm, folder)
    file = folder / _KERNEL.PYODIDE_LOCK
    lock = json.loads(file.read_bytes())
    packages = lock["packages"]
    fetch_wheels(packages, folder)
    # Compiled packages, such as pandas, come only from Pyodide's own server.
    for package in packages.values():
        package["file_name"] = f"{_KERNEL.PYODIDE_CDN_URL}/{package['file_name']}"
    # Lesson 5 plots through pandas, so no cell of it imports matplotlib.
    packages["pandas"]["depends"].append("matplotlib")
    packages.update(lock_entries(list(folder.glob("*.whl"))))
    file.write_text(json.dumps(lock))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
