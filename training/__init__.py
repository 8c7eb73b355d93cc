"""The recipes for the weights in voice_ref/_hearing/fitted. docs/contributing.md gives their order."""
