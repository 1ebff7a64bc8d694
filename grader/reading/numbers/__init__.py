"""The numbers of a reply: which route, role and score each belongs to, and the other figures that it claims."""
