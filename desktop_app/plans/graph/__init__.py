"""Works out the steps' IDs and the order in which they run."""
