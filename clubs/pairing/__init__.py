"""Who plays whom in a stage, with a module for each format. Entries are numbers. No Django."""
