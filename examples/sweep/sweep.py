"""A parameter sweep on Dask: sweep.py [SCHEDULER]. Without a scheduler it starts a local cluster.

The workers need the package `matdialect`, and none of these files.
"""
# SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

import sys
from pathlib import Path

import numpy as np
from dask.distributed import Client, LocalCluster

import matdialect

Vector = np.ndarray[tuple[int], np.dtype[np.float64]]


@matdialect.jit
def steepest(peaks: Vector, drives: Vector) -> float:
    """The drive after which the response grows fastest."""
    return float(drives[np.argmax(np.diff(peaks))])


def main() -> None:
    pendulum = matdialect.load(Path(__file__).with_name("pendulum.m"))
    drives = np.linspace(0.1, 0.6, 11)
    local = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": None}
    with Client(sys.argv[1] if sys.argv[1:] else LocalCluster(**local)) as client:
        for damping in 0.3, 0.5:
            peaks = client.map(pendulum, [damping] * len(drives), drives)
            knee = client.submit(steepest, client.submit(np.array, peaks), drives)
            print(f"damping {damping}: peak {peaks[-1].result():.4f}, knee {knee.result():.2f}")


if __name__ == "__main__":
    main()
