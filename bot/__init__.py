"""VisLang: a drawing game for Discord about getting a message through noise."""
