"""The operator's commands on the data. Each is safe beside a running bot."""
