# The profile that `./dev run` starts: one server that works and two that do not.
- insert:
    - id: mcp-everything
      name: '@deepseek-ai/dsh-mcp-client'
      config:
        serverName: everything
        transport: stdio
        command: mcp-server-everything
        args: [stdio]

    # dsh says only "Connection closed". `/mcp crashes health` shows what the server said.
    - id: mcp-crashes
      name: '@deepseek-ai/dsh-mcp-client'
      config:
        serverName: crashes
        transport: stdio
        command: node
        args: [-e, "console.error('Error: NOTES_API_URL is not set'); process.exit(3)"]

    # dsh says only "fetch failed".
    - id: mcp-offline
      name: '@deepseek-ai/dsh-mcp-client'
      config:
        serverName: offline
        transport: streamable-http
        url: http://127.0.0.1:59999/mcp
