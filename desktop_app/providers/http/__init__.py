"""What the wire formats share: the connection, the event stream, tool calls and errors."""
