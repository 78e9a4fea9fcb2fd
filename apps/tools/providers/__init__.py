"""OpenAPI documents and MCP servers, from which tools are imported."""
