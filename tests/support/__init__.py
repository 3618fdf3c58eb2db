"""Oracles and drivers that the tests share."""
