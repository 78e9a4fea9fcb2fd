"""Storing reports. What is in force depends only on which imports are, so any of them can be undone."""
