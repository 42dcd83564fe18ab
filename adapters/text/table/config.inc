// Problems in profiles, rows and settings.
