"""Prints the document that Chromium makes of a page, one block to a line."""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import os
import subprocess
import sys
import tempfile
from pathlib import Path

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]

with tempfile.TemporaryDirectory() as profile:
    command = ["chromium", "--headless", "--disable-gpu", "--no-first-run", *QUIET, "--dump-dom"]
    command += [f"--user-data-dir={profile}", Path(sys.argv[1]).resolve().as_uri() + sys.argv[2]]
    if os.geteuid() == 0:
        command.append("--no-sandbox")
    page = subprocess.run(command, capture_output=True, text=True, check=True, timeout=120).stdout
print(page.replace("<div", "\n<div").replace("<option", "\n<option"))
