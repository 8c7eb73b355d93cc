"""Whether an answer is right: spoken ones by sound, written ones by spelling."""
