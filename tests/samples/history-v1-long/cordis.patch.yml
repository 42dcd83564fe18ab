# Mine
- insert:
    - id: "mcp-one"
      name: "@deepseek-ai/dsh-mcp-client"
      config:
        serverName: "one"
        transport: "stdio"
        command: "node"
        args: ["server.js"]
        env:
          "HOME": !!js "process.env.HOME ?? ''"
          "TOKEN": "sample-secret-1"
- insert:
    - id: "mcp-three"
      name: "@deepseek-ai/dsh-mcp-client"
      disabled: true
      config:
        serverName: "three"
        transport: "stdio"
        command: "node"
    - id: "mcp-two"
      name: "@deepseek-ai/dsh-mcp-client"
      config:
        serverName: "two"
        transport: "streamable-http"
        url: "https://example.com/mcp"
- id: "mcp-one"
  name: "@deepseek-ai/dsh-mcp-client"
  config:
    serverName: "one"
    transport: "stdio"
    command: "node"
    args: ["server.js"]
    env:
      "HOME": !!js "process.env.HOME ?? ''"
      "TOKEN": "sample-secret-2"
    "reconnect":
      "maxAttempts": 3
- id: "mcp-two"
  name: "@deepseek-ai/dsh-mcp-client"
  disabled: true
