"""What a task asks for, and whether an answer does it."""
