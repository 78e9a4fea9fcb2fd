"""Language models: their endpoints, the calls to them, and the prompts that they are given."""
