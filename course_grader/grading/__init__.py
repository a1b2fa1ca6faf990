"""submitted/ to autograded/ and the gradebook: intake, repair, the session, the judge, the record."""
