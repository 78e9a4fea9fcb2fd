"""A first transform with no model: the shortest mapping of fields that gives the expected cards."""
