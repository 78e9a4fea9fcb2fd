"""A request that asks several things: cutting it, running its parts side by side, and merging their answers."""
