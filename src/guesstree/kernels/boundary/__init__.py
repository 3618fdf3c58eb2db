"""The way from Python into the built kernels, which checks all that passes."""
