"""Who plays whom. These are pure functions of players' ids, with no database and no clock."""
