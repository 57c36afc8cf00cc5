import subprocess
import sys
import zipfile

from scripts.environment import ROOT


def test_the_wheel_is_pure_and_holds_a_whole_widget(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True)
    [wheel] = tmp_path.glob("*-py3-none-any.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path)
    assert (tmp_path / "cruel_widget/py.typed").exists()
    copy = [sys.executable, "-m", "cruel_widget", "lab", "course", "--copy-only"]
    subprocess.run(copy, cwd=tmp_path, check=True)
    copied, written = (
        {f.name for f in d.glob("*.ipynb")} for d in (tmp_path / "course", ROOT / "notebooks")
    )
    assert copied == written
    program = (
        "import cruel_widget; w = cruel_widget.CruelWidget(deal=1); w._repr_mimebundle_()\n"
        "print(cruel_widget.__file__, *('cruel-felt' in x for x in (w._bundle.js, w._bundle.css)))"
    )
    said = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True)
    assert said.strip() == f"{tmp_path / 'cruel_widget/__init__.py'} True True"


def test_the_bundle_stays_under_130_kb():
    static = ROOT / "cruel_widget/static"
    assert sum(file.stat().st_size for file in static.iterdir()) < 130_000
