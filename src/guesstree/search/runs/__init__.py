"""Running the parts of a search on threads or a cluster, and recording them."""
