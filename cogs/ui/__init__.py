"""Posts, buttons and modals as pure builders, and all their wording."""
