"""What a person does with a run's result in git: commit it, push it and try it. Calls block."""
