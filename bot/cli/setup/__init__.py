"""`vislang setup`. Each question has a module, and `wizard.py` puts them in order."""
