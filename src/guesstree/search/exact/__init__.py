"""The engine, which answers questions about positions with proof."""
