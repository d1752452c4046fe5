"""The examples of docs/python.md, run as a notebook would."""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
# RUN: %numpy-python %s %root/docs/python.md

import doctest
import os
import re
import sys
from pathlib import Path

from support import write_files

page = Path(sys.argv[1]).resolve()
os.chdir(write_files(solver=re.search(r"```matlab\n(.*?)```", page.read_text(), re.DOTALL)[1]))
failed, attempted = doctest.testfile(str(page), module_relative=False)
sys.exit(failed or attempted < 20)
