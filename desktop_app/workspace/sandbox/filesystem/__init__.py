"""Which files a sandboxed command sees, and which it may write."""
