"""What a person puts in a prompt or a message: images, `@` paths and `/` commands."""
