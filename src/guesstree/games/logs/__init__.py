"""Logs of played games, as people and programs write them."""
