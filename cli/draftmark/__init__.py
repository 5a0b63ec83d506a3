"""The draftmark command: the only place that wires the services together."""
