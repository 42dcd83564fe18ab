// Limits and refusals within a session with a server.
