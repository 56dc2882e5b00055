"""An agent's history, and the reply that it is streaming."""
