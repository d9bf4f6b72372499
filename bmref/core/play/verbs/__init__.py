"""What each verb does when its ability resolves."""
