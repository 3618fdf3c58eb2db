"""A built site in Chromium: whether it answers as the server does, and how soon."""
