"""An account's calendar of sales: those that ship with the product, its own, and its changes to either."""
