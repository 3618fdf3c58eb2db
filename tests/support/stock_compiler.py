"""Some searches. Run as a script, it prints them as Numba's own compiler makes them."""

import guesstree as gt


def searches():
    for mode, limit in (("normal", 8), ("normal", 5), ("hard", 7), ("hard", 6), ("strict", 7)):
        game = gt.load("wordle-2021", mode=mode, max_guesses=limit)
        found = gt.solve(game, after=["fuzzy:BBBBB", "vivid:BBBBB"], threads=1)
        yield f"{found.status} {found.total} {found.nodes} {found.strategy and found.strategy.root}"


if __name__ == "__main__":
    from numba.core.caching import NullCache
    from numba.core.compiler import Compiler

    from guesstree.kernels.compiler import jit

    jit.INNER_SETTINGS.update(pipeline_class=Compiler, _nrt=True)  # to return slices of arrays
    jit.SETTINGS.update(_nrt=True)
    jit._AnnouncedCompiler, jit._KernelCache = Compiler, lambda _: NullCache()
    print(*searches(), sep="\n")
