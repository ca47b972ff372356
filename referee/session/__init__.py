"""One running game: joins hearing, the umpire, the rules, the journal and the bell."""
