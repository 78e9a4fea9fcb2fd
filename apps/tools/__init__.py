"""Tools: their registry, how they are called and recalled, and plans that chain them."""
