package cache

// RetryAfter is how long a failed load is not tried again.
const RetryAfter = retryAfter
