"""Tools, and plans that chain them."""
