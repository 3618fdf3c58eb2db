"""How kernels are compiled and cached, and the types that Numba lacks."""
