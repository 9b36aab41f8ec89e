"""The second front end: the table as a Mini App, and the replay."""
