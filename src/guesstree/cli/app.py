"""Where the `guesstree` command starts."""

import _thread
import sys
import threading
from collections.abc import Sequence


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command, and return its exit status."""
    usual, sys.unraisablehook = sys.unraisablehook, _repeat_lost_interrupt
    try:
        from guesstree.cli.dispatch import run  # here, so that Ctrl-C is caught from the start

        return run(sys.argv[1:] if arguments is None else arguments)
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        return 130
    finally:
        sys.unraisablehook = usual


def _repeat_lost_interrupt(lost: "sys.UnraisableHookArgs") -> None:
    """Python drops a Ctrl-C that lands in a finaliser or callback, of which importing has many."""
    if isinstance(lost.exc_value, KeyboardInterrupt):
        threading.Timer(0.01, _thread.interrupt_main).start()
    else:
        sys.__unraisablehook__(lost)
