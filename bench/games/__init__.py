"""Generated games of Ni oui ni non with table talk: to measure the referee, and to fit how it tells who spoke."""
