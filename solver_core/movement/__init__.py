"""The rules of movement and harm, written once for counting, playtests and previews."""
