"""What the assistant remembers: variables, earlier turns and preferences."""
