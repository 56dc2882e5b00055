"""What every part of the window builds on: the event loop, the link to the client, the theme and dialogs."""
