"""An organisation's list of restricted words, which starts as the shipped one."""
