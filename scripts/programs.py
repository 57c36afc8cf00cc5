"""Finding, and where possible installing, the programs that pip does not provide."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from pathlib import Path

from scripts.environment import PYTHON, ROOT, is_root

_BROWSER_SETTING = "CRUEL_BROWSER"
_WINDOWS_FOLDERS = [
    Path(os.environ[name])
    for name in ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")
    if name in os.environ
]
_BROWSERS = [
    # It has no windows to keep up, so the tests take a quarter less time in it.
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    *(str(folder / "Google/Chrome/Application/chrome.exe") for folder in _WINDOWS_FOLDERS),
]
_FIREFOXES = [
    *("firefox", "firefox-esr", "/Applications/Firefox.app/Contents/MacOS/firefox"),
    *(str(folder / "Mozilla Firefox/firefox.exe") for folder in _WINDOWS_FOLDERS),
]
_ASK_PLAYWRIGHT = """
from playwright.sync_api import sync_playwright
with sync_playwright() as playwright:
    print(playwright.chromium.executable_path)
"""
NO_BROWSER = f"No Chromium or Chrome was found. Install one, or set {_BROWSER_SETTING} to its path."


def find_browser() -> str | None:
    """The chosen browser, or else the system's, or else one that Playwright has downloaded."""
    if chosen := os.environ.get(_BROWSER_SETTING):
        return shutil.which(chosen) or sys.exit(f"{_BROWSER_SETTING} is no program: {chosen}")
    if found := next(filter(None, map(shutil.which, _BROWSERS)), None):
        return found
    python = PYTHON if PYTHON.exists() else sys.executable
    asked = subprocess.run([python, "-c", _ASK_PLAYWRIGHT], capture_output=True, text=True)
    return shutil.which(asked.stdout.strip())


def find_firefox() -> str:
    """The system's Firefox, or else exit and say what to install."""
    found = next(filter(None, map(shutil.which, _FIREFOXES)), None)
    return found or sys.exit("No Firefox was found. Install it and run this again.")


def install_system_browsers() -> None:
    """Install the system's Chromium and Firefox, if they are lacking and this user can."""
    if not any(map(shutil.which, _FIREFOXES)):
        _apt_install("firefox-esr")
    if not os.environ.get(_BROWSER_SETTING) and not any(map(shutil.which, _BROWSERS)):
        _apt_install("chromium-headless-shell")


def ensure_browser() -> None:
    """Install Playwright's browser if there is none, or else exit and say what to install."""
    if not find_browser():
        subprocess.call([PYTHON, "-m", "playwright", "install", "chromium"])
    if not find_browser():
        sys.exit(NO_BROWSER)


def ensure_npm() -> str:
    """The path of npm. Install it if there is none, or else exit and say what to install."""
    if not shutil.which("npm"):
        _apt_install("npm")
    return shutil.which("npm") or sys.exit(
        "This needs Node.js 18 or later, with npm. Install it and run this again."
    )


def ensure_program(name: str, *packages: str) -> str:
    """A program's path. Install its Debian packages if there is none, or else exit and say so."""
    if not shutil.which(name):
        _apt_install(*packages)
    return shutil.which(name) or sys.exit(f"This needs {name}: install {' and '.join(packages)}.")


def other_python(version: str, platform: str = "linux-64") -> Path:
    """The folder of a Python from conda-forge. The version "3" gives the newest."""
    folder = ROOT / f".venv-python-{version}-{platform}"
    if not (folder / "installed").exists():
        mamba = shutil.which("micromamba") or sys.exit("This needs micromamba: install it.")
        create = [mamba, "create", "-y", "-q", "--channel=conda-forge", f"--prefix={folder}"]
        subprocess.run([*create, f"--platform={platform}", f"python={version}"], check=True)
        (folder / "installed").touch()
    return folder


def _apt_install(*packages: str) -> None:
    if is_root() and shutil.which("apt-get"):
        print(f"Installing {' and '.join(packages)} with apt-get.", flush=True)
        quiet = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
        subprocess.call(["apt-get", "update", "-qq"], env=quiet)
        subprocess.call(["apt-get", "install", "-y", "-qq", *packages], env=quiet)
