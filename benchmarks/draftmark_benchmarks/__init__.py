"""Real server processes, timed over HTTP. No essay is sent twice, so the caches are cold."""
