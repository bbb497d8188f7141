"""What a chart shows: one quantity against a parameter, a security level or a load."""
