"""The browser app. `server.serve` runs it."""
