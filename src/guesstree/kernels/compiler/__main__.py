"""`python -m guesstree.kernels.compiler` builds the library for this processor, in its place.

Followed by a platform and a folder, it builds all that platform's variants, for a wheel.
"""

import gc
import os
import sys
from pathlib import Path

from guesstree.kernels.boundary.library import BUILT, VARIANT
from guesstree.kernels.compiler.build import build
from guesstree.kernels.compiler.platforms import PLATFORMS, this_platform

if __name__ == "__main__":
    gc.set_threshold(200_000)  # compiling makes little garbage
    for name in [name for name in os.environ if name.startswith("NUMBA_")]:
        del os.environ[name]  # they are meant for the user's own programs
    os.environ["NUMBA_OPT"] = "0"  # or Numba would fit its own functions to this processor
    if sys.argv[1:]:
        build(sys.argv[1], [*PLATFORMS[sys.argv[1]].processors], Path(sys.argv[2]))
    else:
        build(this_platform(), [VARIANT], BUILT)
