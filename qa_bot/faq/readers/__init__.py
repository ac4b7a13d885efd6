"""One reader for each kind of file. Each yields tables or lines; `tables` and `prose` find the entries in those."""
