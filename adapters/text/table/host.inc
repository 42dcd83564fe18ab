// Answers of the host, and the usage of /mcp.
