"""Words for people: the English and Russian catalogues, sentences for events, and the recap."""
