"""The coherence models of Yannakoudakis & Briscoe (2012), one to a file."""
