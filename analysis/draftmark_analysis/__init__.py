"""Text into sentences and tokens, the two encoders, and features that services share."""
