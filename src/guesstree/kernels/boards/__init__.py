"""Several boards at once: rating a guess on them all, and playing games out."""
