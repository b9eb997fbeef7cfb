"""Each veto names one conflict between a claim and the sentence that it retells, or stays silent."""
