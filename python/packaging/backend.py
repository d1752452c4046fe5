"""The build backend that pip calls. It needs no package, so a build needs no network.

With the setting `build-dir`, it packs a build tree that is configured already.
"""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import base64
import hashlib
import os
import subprocess
import sysconfig
import tempfile
import tomllib
import zipfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
NAME = f"{PROJECT['name']}-{PROJECT['version']}"
TAG = "cp311-abi3-" + sysconfig.get_platform().replace("-", "_")


def _cmake(*arguments: object) -> None:
    subprocess.run(["cmake", *map(str, arguments)], cwd=ROOT, check=True)


def _metadata() -> str:
    fields = [
        ("Metadata-Version", "2.4"),
        ("Name", PROJECT["name"]),
        ("Version", PROJECT["version"]),
        ("Summary", PROJECT["description"]),
        ("License-Expression", PROJECT["license"]),
        ("License-File", "LICENSE"),
        ("Requires-Python", PROJECT["requires-python"]),
        *(("Requires-Dist", requirement) for requirement in PROJECT["dependencies"]),
    ]
    return "".join(f"{key}: {value}\n" for key, value in fields)


def _package(build: Path, tree: Path) -> Iterator[tuple[Path, Path]]:
    """Each file of the package, and its place there."""
    source = ROOT / "python/matdialect"
    for file in source.rglob("*"):
        if file.suffix in (".py", ".pyi", ".typed"):
            yield file, file.relative_to(source)
    yield build / "python/matdialect/_native.abi3.so", Path("_native.abi3.so")
    for file in [tree / "bin/matc", *(tree / "lib").rglob("*")]:
        if file.is_file() and not file.is_relative_to(tree / "lib/cmake"):
            yield file, file.relative_to(tree)


def _write(path: Path, files: Iterator[tuple[Path, Path]]) -> None:
    info = f"{NAME}.dist-info"
    scripts = "".join(f"{name} = {target}\n" for name, target in PROJECT["scripts"].items())
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as wheel:
        for file, place in sorted(files):
            wheel.write(file, PROJECT["name"] / place)
        wheel.write(ROOT / "LICENSE", f"{info}/licenses/LICENSE")
        wheel.writestr(f"{info}/METADATA", _metadata())
        wheel.writestr(f"{info}/WHEEL", f"Wheel-Version: 1.0\nRoot-Is-Purelib: false\nTag: {TAG}\n")
        wheel.writestr(f"{info}/entry_points.txt", f"[console_scripts]\n{scripts}")
        record = ""
        for name in wheel.namelist():
            data = wheel.read(name)
            digest = base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
            record += f"{name},sha256={digest},{len(data)}\n"
        wheel.writestr(f"{info}/RECORD", f"{record}{info}/RECORD,,\n")


def build_wheel(
    wheel_directory: str,
    config_settings: dict[str, str] | None = None,
    metadata_directory: str | None = None,
) -> str:
    build = ROOT / (config_settings or {}).get("build-dir", "build")
    if not (build / "CMakeCache.txt").exists():
        _cmake("--preset", "default", "-B", build, "-DMAT_BUILD_TESTS=OFF")
    _cmake("--build", build, "--parallel", len(os.sched_getaffinity(0)))
    name = f"{NAME}-{TAG}.whl"
    with tempfile.TemporaryDirectory() as tree:
        _cmake("--install", build, "--prefix", tree, "--strip")
        _write(Path(wheel_directory, name), _package(build, Path(tree)))
    return name


def prepare_metadata_for_build_wheel(
    metadata_directory: str, config_settings: dict[str, str] | None = None
) -> str:
    """Lets pip check the requirements before the long build."""
    info = Path(metadata_directory, f"{NAME}.dist-info")
    info.mkdir()
    (info / "METADATA").write_text(_metadata())
    return info.name


def build_sdist(sdist_directory: str, config_settings: dict[str, str] | None = None) -> str:
    """The latest commit."""
    archive = Path(sdist_directory, f"{NAME}.tar.gz").absolute()
    added = f"--add-virtual-file={NAME}/PKG-INFO:{_metadata()}"
    command = ["git", "archive", added, f"--prefix={NAME}/", f"--output={archive}", "HEAD"]
    subprocess.run(command, cwd=ROOT, check=True)
    return archive.name
