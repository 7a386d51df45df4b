"""What the pages of every app share: middleware, rate limits, and kinds of response."""
