"""Outside agents, over the Agent Client Protocol."""
