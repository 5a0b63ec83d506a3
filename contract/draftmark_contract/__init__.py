"""What a client and the services agree on: the types, the scales and the messages."""
