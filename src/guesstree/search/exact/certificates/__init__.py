"""Writing the proof of a result, for `check/certificate.py` to check."""
