"""Pull requests, through the programs `gh` and `glab`."""
