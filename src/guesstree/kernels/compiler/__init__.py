"""The build of the kernels into one shared library. Nothing else imports Numba or the linker."""
