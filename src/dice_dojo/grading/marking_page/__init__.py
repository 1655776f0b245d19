"""`dojo mark`: the class report as a page on which a person marks by hand."""
