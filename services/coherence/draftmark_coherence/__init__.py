"""How well a text hangs together, and where it stops doing so."""
