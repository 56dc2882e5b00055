"""The store on PostgreSQL, which the machines of a cluster share."""
