"""The API's routes, a module for each noun. An optional app's module has the app's name."""
