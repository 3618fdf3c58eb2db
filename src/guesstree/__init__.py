"""Solve Wordle, Nerdle and any game scored like them.

The names in `__all__` are the whole public interface; `__init__.pyi` lists them. Each is imported
on first use, so that nothing loads NumPy before it needs it.
"""

import logging

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)

logging.getLogger(__name__).addHandler(logging.NullHandler())
