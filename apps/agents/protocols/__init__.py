"""The assistant through Agent Protocol, OpenAI chat completions and MCP."""
