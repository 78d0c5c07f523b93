"""The explorer's side on the server: its plain data, and the routes that its scripts fetch."""
