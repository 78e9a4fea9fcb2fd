"""The forms of the operator's pages. The editor changes only what was typed over, and so loses nothing."""
