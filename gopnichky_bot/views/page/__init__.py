"""The data sent to the pages. All of its text is plain: a page never treats it as HTML."""
