"""The apps' rows of the table in test_permissions.py, with a module for each app.

A module has `ROUTES`, whose rows are (method, path, body, the roles allowed). If these need
more than the common world, its `furnish(people, facts)` makes that and returns the new {names}.
"""

ROLES = ("nobody", "guest", "member", "kicked", "banned", "moderator")
EVERYBODY = " ".join(ROLES)
USERS = "guest member kicked banned moderator"
IN_GOOD_STANDING = "guest member kicked moderator"
NOT_BANNED = f"nobody {IN_GOOD_STANDING}"
