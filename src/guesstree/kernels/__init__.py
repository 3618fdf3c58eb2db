"""The inner loops, which the build compiles: arrays in, numbers out, and one technique a file.

Start with entries.py, core/workspace.py and core/scan.py; then read total/search.py or
win/search.py. Nearly every shortcut rests on one of these facts, which hold in every mode:

1. A subset is never harder. A strategy for a position also wins any subset of its candidates, and
   still works with more guesses left or more legal guesses.
2. Playing a guess never makes another legal, and a candidate is always legal. So n candidates can
   be won in n guesses, and a guess that neither splits nor wins any of them never helps.

The exception is fresh/, in which a candidate may be illegal. It says which facts it keeps.
"""
