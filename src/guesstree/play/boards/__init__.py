"""The methods that value several boards at once: a proof, or else a race."""
