// Stands in for the plugin's built browser half, as index.js does for the other.
__ModuleLoader__.load({ id: 'dsh-mcp-workbench', factory: () => ({ apply() {} }) });
