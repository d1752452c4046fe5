"""The lit suite. Run it with ./dev test, or: lit-22 -sv test/PATH

Parameters (-D NAME=VALUE): build, the build folder; modes, the ways to run the
conformance cases, which utils/conformance.py lists; full, to run the slow tests too.
"""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import os
import shutil
import sys
from pathlib import Path

import lit.formats

root = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(root / "utils"))
from project import LLVM_TOOLS  # noqa: E402

build = root / lit_config.params.get("build", "build")

config.name = "mat"
config.test_format = lit.formats.ShTest()
config.suffixes = [".m", ".mlir", ".test"]
config.excludes = ["Inputs", "oracle"]
config.test_source_root = str(root / "test")
config.test_exec_root = str(build / "test")
config.tools = build / "bin"
config.substitutions += [("%root", str(root)), ("%build", str(build)), ("%python", sys.executable)]
# A short test would otherwise never leave the evaluator.
config.substitutions.append(("matc run ", "matc run --compile all "))
config.environment["PATH"] = os.pathsep.join(
    [str(config.tools), str(LLVM_TOOLS), os.environ["PATH"]]
)
config.environment["XDG_CACHE_HOME"] = str(build / "test" / "cache")
if shutil.which("chromium"):
    config.available_features.add("chromium")
if shutil.which("flang-22"):
    config.available_features.add("flang")
if "full" in lit_config.params:
    config.available_features.add("full")
