"""Each objective as a series of questions to the engine."""
