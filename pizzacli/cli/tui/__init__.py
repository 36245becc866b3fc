"""The full-screen UI, built with Textual."""
