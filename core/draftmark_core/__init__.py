"""The contract, the message catalogue and the HTTP shell that every process wears."""
