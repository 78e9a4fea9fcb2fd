"""The stories that come with the product, and the demo's own."""
