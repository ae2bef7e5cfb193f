"""The phrase net: one word list a language, whose layout the head of en.txt explains."""
