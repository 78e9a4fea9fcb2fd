"""Questions that teach recall what a tool is for, what it is not for, and how well it does."""
