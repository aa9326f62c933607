"""The first page, and the commands that span the apps."""
