- insert:
    - id: "mcp-sample"
      name: "@deepseek-ai/dsh-mcp-client"
      config:
        serverName: "sample"
        transport: "stdio"
        command: "node"
        args: ["server.js"]
