"""`matc`, as the wheel installs it."""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import os
import sys

from .builder import MATC


def main() -> None:
    os.execv(MATC, ["matc", *sys.argv[1:]])


if __name__ == "__main__":
    main()
