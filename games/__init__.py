"""Rooms, seats, the log, sockets, clocks and replays.

The package `table` is a table's behaviour, with no I/O. `store` keeps tables in the database,
through `log` and `mirror`, and reports changes through `news`, `facts` and `handoff`. `live` serves
tables over sockets. `rooms`, `seeks`, `runs` and `device_runs` open them, and `records`, `replays`
and `summaries` read them back.
"""
