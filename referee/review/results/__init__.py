"""How each player of Ni oui ni non has done, counted from the recorded games."""
