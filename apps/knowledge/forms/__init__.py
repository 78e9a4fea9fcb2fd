"""The forms of the console's pages. The actions check again whatever these let through."""
