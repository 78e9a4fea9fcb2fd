"""A stateless MCP server over streamable HTTP."""
