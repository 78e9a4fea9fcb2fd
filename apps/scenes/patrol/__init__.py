"""The third line of defence: released scenes are tried on their latest inputs, and their owners told of trouble."""
