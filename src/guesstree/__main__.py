"""The `guesstree` process, also started by `python -m guesstree`."""

import gc
import os
import sys

from guesstree.cli.app import main
from guesstree.runtime import address_space


def launch() -> int:
    """Run the command line with the settings that only a process of our own may change."""
    for limit in address_space.limits():
        if limit < address_space.LEAST:
            needs = f"guesstree needs {address_space.LEAST >> 20} MB of memory"
            print(f"error: {needs}, but `ulimit -v` allows {limit >> 20} MB", file=sys.stderr)
            return 2
        address_space.share_one_heap()
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy would start a pool that only spins
    gc.set_threshold(200_000)  # importing makes many objects, and hardly any garbage
    try:
        return main()
    finally:
        gc.freeze()  # or Python looks through them all as it exits


if __name__ == "__main__":
    sys.exit(launch())
