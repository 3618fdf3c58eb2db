"""Finding the best scores of many groups together, which is far cheaper than one by one."""
