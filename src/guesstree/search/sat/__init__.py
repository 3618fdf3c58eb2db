"""A second opinion from a SAT solver."""
